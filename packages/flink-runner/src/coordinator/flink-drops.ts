import { randomBytes } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { StoredDrops } from '@millrace/runtime/hosting';
import type { Connection } from '../wire/connection.ts';
import { type AskStorage, storageCalls } from '../wire/storage-calls.ts';

/** Dropped records in Flink's storage. It may be unable to append, so each part becomes a file of a folder. */
export class FlinkDrops {
  readonly address: string | undefined;
  private readonly ask: AskStorage;
  private readonly scratchDir: string;

  constructor(jvm: Connection, scratchDir: string, address: string | undefined) {
    this.address = address;
    this.ask = storageCalls(jvm);
    this.scratchDir = scratchDir;
  }

  newPart(): string {
    return join(this.scratchDir, 'dropped', `${Date.now()}-${randomBytes(6).toString('hex')}.jsonl`);
  }

  async keep(part: string, folder: string): Promise<void> {
    await this.ask({ type: 'keep-drops', folder, part });
    await rm(part);
  }

  async commit({ file: folder, parts }: StoredDrops): Promise<void> {
    for (const { file: part } of parts) await this.ask({ type: 'commit-drops', folder, part });
  }

  async discardUncommitted(folder: string): Promise<void> {
    await this.ask({ type: 'discard-drops', folder });
  }
}
