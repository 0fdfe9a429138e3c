import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };

const ROOT = join(import.meta.dirname, '..', '..');

export interface StageOptions {
  readonly brokers?: string;
  readonly redis?: string;
  readonly opensearch?: string;
  readonly database?: string;
  readonly port: string;
  readonly generator: boolean;
}

/** The servers and jobs of one run of an example. They end in the reverse of the order in which they began. */
export class Stage {
  readonly name: string;
  readonly options: StageOptions;
  /** Is called with the address of a job's dashboard. */
  onDashboard: (url: string) => void = () => {};
  private readonly stopping = new AbortController();
  readonly signal = this.stopping.signal;
  private readonly closers: (() => Promise<unknown>)[] = [];

  constructor(name: string, options: StageOptions) {
    this.name = name;
    this.options = options;
  }

  async startServer<Server extends { close(): Promise<void> }>(
    title: string,
    launch: () => Promise<Server>,
  ): Promise<Server> {
    this.signal.throwIfAborted();
    console.error(`Starting ${title}…`);
    const server = await launch();
    this.closers.push(() => server.close());
    return server;
  }

  /** `millrace run`, on a file of the repository. These jobs are endless, so it rejects when the job ends. */
  async runJob(file: string, options: readonly string[], args: readonly string[]): Promise<never> {
    this.signal.throwIfAborted();
    const command = [join(ROOT, manifest.bin.millrace), 'run', join(ROOT, file), ...options, '--', ...args];
    // Out of the terminal's reach, since a second signal would cut its last checkpoint short.
    const child = spawn(process.execPath, command, { detached: true, stdio: ['ignore', 'inherit', 'pipe'] });
    child.stderr.on('data', (message: Buffer) => {
      // Ctrl-C does reach the server that was started here, and a job's complaints about that are of no interest.
      if (!this.signal.aborted || this.options.brokers || this.options.database) process.stderr.write(message);
      const [url] = /http:\/\/localhost:\d+/.exec(message.toString()) ?? [];
      if (url) this.onDashboard(url);
    });
    const ended = once(child, 'close');
    this.closers.push(() => (child.kill('SIGINT'), ended));
    await Promise.race([ended, once(this.signal, 'abort')]);
    throw new Error(`${file} has ended`);
  }

  stop(): void {
    this.stopping.abort();
  }

  async close(): Promise<void> {
    this.stop();
    for (const close of this.closers.reverse()) await close();
  }
}
