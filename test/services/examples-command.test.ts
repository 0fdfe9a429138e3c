import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { isListening } from '../../scripts/services/ports.ts';
import { tempFolder } from '../test-support/cli.ts';

test.each([
  ['cleansing', [/^allDataClean \{"type":"s\d",.*"dt":"[\d: -]{19}","area":"AREA_\w\w"\}$/m], 3],
  ['report', [/^auditindex \{"start":.*"count":\d+\}$/m, /^lateLog \{"dt":/m], 3],
  ['orders', [/^\{"region":"North","orders":\d+,"revenue":[\d.]+\}$/m, /^The chart is at http/m], 2],
])(
  'one command runs %s with its servers and the dashboard, and Ctrl-C leaves nothing behind',
  async (name, results, servers) => {
    const temporary = tempFolder();
    // OpenSearch may run under another account.
    chmodSync(temporary, 0o755);
    const child = spawn(process.execPath, ['--import', 'tsx', 'scripts/example/main.ts', name, '--port', '0'], {
      cwd: join(import.meta.dirname, '../..'),
      env: { ...process.env, TMPDIR: temporary },
      detached: true,
    });
    let output = '';
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding('utf8').on('data', (text) => (output += text));
    const ended = once(child, 'close');
    onTestFinished(async () => void (child.kill(), await ended));

    const expectResults = () => results.forEach((result) => expect(output).toMatch(result));
    await vi.waitFor(() => child.exitCode ?? expectResults(), { timeout: 540_000 });
    expect(child.exitCode, output).toBeNull();
    const [dashboard] = /http:\/\/localhost:\d+/.exec(output)!;
    const { jobs } = await (await fetch(`${dashboard}/jobs/overview`)).json();
    expect(jobs).toMatchObject([{ name: `Real-time ${name}`, state: 'RUNNING' }]);
    const ports = new Set(Array.from(output.matchAll(/(?:127\.0\.0\.1|localhost):(\d+)/g), ([, port]) => Number(port)));
    expect(ports.size).toBe(servers);

    // A terminal signals the whole group.
    process.kill(-child.pid!, 'SIGINT');
    expect(await ended, output).toEqual([0, null]);
    for (const port of ports) expect(await isListening(port)).toBe(false);
    expect(readdirSync(temporary).filter((file) => file.startsWith('millrace'))).toEqual([]);
  },
  600_000,
);
