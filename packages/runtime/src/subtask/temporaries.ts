import type { PassingState, SpillFile } from '@millrace/core';
import type { StateBackend } from '@millrace/state';
import { NamelessFile } from '../batch/spill-file.ts';

/** The files and state that a subtask uses for a while. Whatever is still open closes with it. */
export class Temporaries {
  private readonly open = new Set<{ close(): void }>();
  private readonly dir: string;
  private readonly backend: StateBackend;

  constructor(dir: string, backend: StateBackend) {
    this.dir = dir;
    this.backend = backend;
  }

  readonly openSpillFile = (): SpillFile => this.track(new NamelessFile(this.dir));

  readonly openState = (): PassingState => this.track(this.backend.openStore());

  close(): void {
    for (const each of this.open) each.close();
  }

  private track<T extends { close(): void }>(opened: T): T {
    const close = opened.close.bind(opened);
    opened.close = () => void (this.open.delete(opened) && close());
    this.open.add(opened);
    return opened;
  }
}
