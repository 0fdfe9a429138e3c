import { join } from 'node:path';
import {
  UsageError,
  type InputHost,
  type JobReply,
  type Push,
  type PushedInput,
  type PushOutcome,
  type RecoverySettings,
} from '@millrace/core';
import { isRemote } from '@millrace/files';

interface Opening {
  readonly owner: string;
  readonly input: Promise<PushedInput>;
}

/** The job's inputs for pushed records. */
export class Inputs implements InputHost {
  readonly #dir: string | undefined;
  readonly #declared = new Set<string>();
  /** By name in lower case, since some file systems would give two that differ in case one folder. */
  readonly #openings = new Map<string, Opening>();
  readonly #open = new Map<string, PushedInput>();
  /** Undefined until the script has executed a job. */
  #checkpointDir: string | null | undefined;
  #stops = 0;
  /** A script may execute again at once, while the last writes of the execution before are under way. */
  #closed: Promise<unknown> = Promise.resolve();

  constructor(dir: string | undefined) {
    this.#dir = dir;
  }

  declare(name: string): void {
    this.#declared.add(name);
  }

  noteStarted({ checkpointDir }: RecoverySettings): void {
    this.#checkpointDir = checkpointDir;
  }

  async open<Input extends PushedInput>(
    name: string,
    owner: string,
    create: (folder: string) => Promise<Input>,
  ): Promise<Input> {
    if (!this.#checkpointDir) {
      throw new UsageError(
        'httpSource() acknowledges only what would outlast a crash, so its job must keep checkpoints on disk. ' +
          'Under "millrace run", add --checkpoint-dir DIR; and do not set checkpoints: false',
      );
    }
    if (this.#dir === undefined && isRemote(this.#checkpointDir)) {
      throw new UsageError(
        `httpSource() keeps what it acknowledges beside the checkpoints, on this machine, so they cannot be in ${this.#checkpointDir}`,
      );
    }
    const key = name.toLowerCase();
    const folder = join(this.#dir ?? join(this.#checkpointDir, 'inputs'), name);
    const opening = this.#openings.get(key) ?? { owner, input: this.#closed.then(() => create(folder)) };
    if (opening.owner !== owner) {
      throw new UsageError(`The job reads the input "${name}" twice. Call fromSource once, and use that stream twice`);
    }
    this.#openings.set(key, opening);
    const input = await opening.input.catch((error: unknown) => {
      this.#openings.delete(key);
      throw error;
    });
    this.#open.set(name, input);
    return input as Input;
  }

  async push(name: string, push: Push): Promise<PushOutcome> {
    const input = this.#open.get(name);
    if (input) return input.push(push);
    if (this.#checkpointDir === undefined || this.#declared.has(name))
      return { refusal: 'unavailable', message: 'The job is not reading that input just now' };
    const names = [...this.#declared].map((known) => `"${known}"`).join(', ');
    const others = names === '' ? 'It has none: they are made with httpSource()' : `It has ${names}`;
    return { refusal: 'no-input', message: `The job has no input "${name}". ${others}` };
  }

  /** Lets the job read all that has been acknowledged before it stops, so that its savepoint holds that. */
  async sealedFor(stop: () => Promise<JobReply>): Promise<JobReply> {
    const inputs = [...this.#open.values()];
    this.#stops++;
    try {
      await Promise.all(inputs.map((input) => input.seal()));
      return await stop();
    } catch (error) {
      if (--this.#stops === 0) for (const input of inputs) input.unseal();
      throw error;
    }
  }

  /** For the end of an execution. Gives warnings of what it leaves unprocessed. */
  close(): string[] {
    const inputs = [...this.#open.values()];
    this.#open.clear();
    this.#openings.clear();
    this.#closed = Promise.all([this.#closed, ...inputs.map((input) => input.close())]);
    return inputs.flatMap((input) => input.describeBacklog() ?? []);
  }
}
