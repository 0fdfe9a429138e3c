import { resolve } from 'node:path';
import type { Command } from 'commander';
import { dashboardDir, demoJob } from '../installed-files.ts';
import { recordAddress } from '../local-server.ts';
import { action, badUsage, print, type OutputOptions, type Result } from '../output/result.ts';
import { addSettingFlags } from '../settings/flags.ts';
import { readSettings } from '../settings/read.ts';
import { defaultDataDir, flagOf, serverSettings } from '../settings/table.ts';
import { onStopSignal } from '../signals.ts';
import { defaultPort } from '../values.ts';
import { startDetached } from './start-detached.ts';

export interface StartOptions extends OutputOptions {
  readonly demo?: boolean;
  readonly detach?: boolean;
}

export interface Started {
  readonly url: string;
  readonly pid: number;
  /** If the server has generated its token. */
  readonly tokenFile?: string;
}

/** These are about jobs that the server runs itself. */
const NOT_WITH_FLINK = ['demo', 'slots', 'memoryLimit', 'retainJobs', 'retainSize', 'retainStateDays'] as const;

export function addStartCommand(program: Command): void {
  const command = program
    .command('start')
    .description('start the server, with its REST API and dashboard')
    .option('--demo', 'run a demonstration job')
    .option('--detach', 'run in the background, until `millrace shutdown`');
  addSettingFlags(command, serverSettings).action(action(start));
}

async function start(options: StartOptions): Promise<Result> {
  const settings = readSettings(serverSettings, options);
  const { port = defaultPort, dataDir = resolve(defaultDataDir), tlsCert: cert, tlsKey: key } = settings;
  if ((cert === undefined) !== (key === undefined)) throw badUsage('TLS needs both --tls-cert and --tls-key');
  const { flink, checkpointDir } = settings;
  const unfit = NOT_WITH_FLINK.find((name) => ({ ...settings, demo: options.demo })[name] !== undefined);
  if (flink && unfit) throw badUsage(`${flagOf(unfit)} cannot go with --flink, since the cluster runs the jobs`);
  if (options.detach) {
    const { started, logFile } = await startDetached(options, settings, dataDir);
    const advice = `Stop it with: millrace shutdown --server ${started.url}`;
    const text = `${describe(started, ` as process ${started.pid}, and logs to ${logFile}`)}\n${advice}`;
    return { json: { ...started, logFile }, text };
  }

  const { startFront, startServer } = await import('@millrace/server');
  const { host, slots, memoryLimit, token, readToken, basePath, allowedHosts } = settings;
  const tls = cert === undefined ? undefined : { cert, key: key! };
  const common = { host, port, dataDir, checkpointDir, token, readToken, basePath, allowedHosts, tls, dashboardDir };
  const retention = { jobs: settings.retainJobs, bytes: settings.retainSize, stateDays: settings.retainStateDays };
  const server = flink
    ? await startFront({ ...common, flink })
    : await startServer({ ...common, slots, memoryLimit, retention, demo: options.demo ? demoJob : undefined });
  onStopSignal(() => {
    const jobs = flink
      ? `The jobs go on at ${flink}.`
      : 'Running jobs take a last checkpoint, and resume at the next start.';
    print({ text: `Stopping. ${jobs}` }, options);
    void server.close();
  });
  const started: Started = { url: server.url, pid: process.pid, tokenFile: server.tokenFile };
  if (started.tokenFile) recordAddress(dataDir, server.url);
  print({ json: started, text: describe(started) }, options);
  // Tells `start --detach`, if that is the parent, that it can return.
  process.send?.(started, () => {});
  await server.closed;
  return {};
}

/** Never with the token itself: a server's output ends up in logs. */
function describe({ url, tokenFile }: Started, more = ''): string {
  return `millrace is running at ${url}${more}${tokenFile ? `\nIt asks for the token in ${tokenFile}` : ''}`;
}
