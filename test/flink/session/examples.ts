import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { dataFile, describeWithData } from '../../conformance/shared-data.ts';
import { runCli, tempFolder } from '../../test-support/cli.ts';
import { jsonLines, totalsBy } from '../../test-support/job-output.ts';
import { type TestCluster, until } from '../test-support/cluster.ts';

const example = (name: string) => join(import.meta.dirname, '../../../examples', `${name}.ts`);
const sortedLines = (text: string) => text.split('\n').filter(Boolean).sort();

/** Gives the port of a server that sends `text` to whoever connects. */
async function serve(text: string) {
  const server = createServer((socket) => socket.on('error', () => {}).write(text)).listen(0, 'localhost');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  return String((server.address() as AddressInfo).port);
}

export function testExamples(flink: TestCluster) {
  async function expectSameAsHere(name: string, ...args: string[]) {
    const job = [example(name), '-p', '2', '--', ...args];
    const [here, there] = await Promise.all([runCli(['run', ...job]), flink.cli(['submit', '--attach', ...job])]);
    expect(there.code, there.stderr).toBe(0);
    expect(here.stdout).not.toBe('');
    expect(sortedLines(there.printed)).toEqual(sortedLines(here.stdout));
  }

  test.each(['long-rides', 'recommendations', 'rides-and-fares'])('%s prints the same as here', (name) =>
    expectSameAsHere(name),
  );

  test('card-fraud finds the same pattern as here', () => {
    const payments = [1, 1, 900].map((amount, at) =>
      JSON.stringify({ card: 'a', amount, country: 'NL', time: new Date(at * 1000) }),
    );
    return expectSameAsHere('card-fraud', join(tempFolder({ payments: payments.join('\n') }), 'payments'));
  });

  test('socket-word-count counts words by the clock', async () => {
    const port = await serve('to be or not to be\n');
    const printed = flink.watchOutput();
    await flink.submit([example('socket-word-count'), '-p', '2', '--', '--port', port]);
    // Each word is in two windows.
    await until(() => expect(totalsBy('word', jsonLines(printed()))).toEqual({ to: 4, be: 4, or: 2, not: 2 }));
  });

  test('changing-rules applies a broadcast rule to every account', async () => {
    const printed = flink.watchOutput();
    await flink.submit([example('changing-rules'), '--', '--port', await serve('any 1 0\n')]);
    await until(() => expect(new Set(jsonLines(printed()).map(({ account }) => account)).size).toBe(7));
    for (const { payment, total } of jsonLines(printed())) expect(total).toBe(1 + ((payment * 37) % 100));
  });

  test('sensor-averages closes the windows of every sensor, from a source that cannot replay', async () => {
    const printed = flink.watchOutput();
    await flink.submit([example('sensor-averages')]);
    await until(() => expect(new Set(jsonLines(printed()).map(({ sensor }) => sensor)).size).toBe(20));
  });

  test.each([
    ['word-count', ['input', 'output'], 'A job in batch mode'],
    ['airport-ranks', ['input'], 'The iteration at'],
    ['late-flights', ['input'], 'executeAndCollect'],
  ])('%s is a batch job, and is refused', async (name, args, what) => {
    const cwd = tempFolder({ input: '' });
    const { code, stdout, stderr } = await flink.cli(['submit', example(name), '--', ...args], { cwd });
    expect(stderr).toMatch(new RegExp(`^${what}.* cannot run on Flink`));
    expect([code, stdout]).toEqual([1, '']);
  });

  describeWithData('the examples on Flink', () => {
    test.each([
      ['status-codes', 'access.log'],
      ['scanners-and-floods', 'access.log'],
      ['sensor-anomalies', 'machine-temperature.csv'],
    ])('%s prints the same as here', (name, file) => expectSameAsHere(name, dataFile(file)));
  });
}
