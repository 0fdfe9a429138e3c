import { crc32 } from 'node:zlib';
import { formatSize, type Push, type PushedInput, type PushOutcome, toFailure } from '@millrace/core';
import type { MessageFormat } from '../../formats/format.ts';
import { checkPush } from './check-push.ts';
import { serveFeed, type JournalSplit } from './feed.ts';
import type { Place } from './frames.ts';
import { countOf, Journal, type Entry } from './journal.ts';
import { Outlet } from './outlet.ts';
import { SeenKeys, type Seen } from './seen-keys.ts';

const MIN_SEGMENT_BYTES = 2 ** 10;
const MAX_SEGMENT_BYTES = 16 * 2 ** 20;
const DRAIN_PATIENCE_MS = 60_000;

export interface InboxSettings {
  readonly name: string;
  readonly format: MessageFormat<unknown>;
  readonly backlogBytes: number;
  readonly keptBytes: number;
}

/** One input, on the coordinator: it takes requests into the journal, and lets go of what checkpoints cover. */
export class Inbox implements PushedInput {
  private readonly settings: InboxSettings;
  private readonly journal: Journal;
  private readonly outlet: Outlet;
  private readonly endFeed: () => void;
  /** How far the latest checkpoint has it read. */
  private covered: Place;
  private unwrittenBytes = 0;
  private isShut = false;
  private upkeep: Promise<unknown> = Promise.resolve();
  /** Read when the first key comes, so that a restart does not wait for it. */
  private keys: Promise<SeenKeys> | undefined;

  private constructor(settings: InboxSettings, journal: Journal) {
    this.settings = settings;
    this.journal = journal;
    this.outlet = new Outlet(settings.name, journal.segments);
    this.covered = journal.segments.end;
    this.endFeed = serveFeed(settings.name, (demand) => {
      if (demand.isFirst) this.noteCovered(demand.split, demand.cursor);
      return this.outlet.supply(demand);
    });
  }

  static async open(folder: string, settings: InboxSettings): Promise<Inbox> {
    const segmentBytes = Math.min(Math.max(settings.keptBytes / 4, MIN_SEGMENT_BYTES), MAX_SEGMENT_BYTES);
    return new Inbox(settings, await Journal.open(folder, segmentBytes));
  }

  /** All of its journal that is kept. */
  get split(): JournalSplit {
    const { id, folder, starts } = this.journal.segments;
    return { id, folder, from: starts[0] };
  }

  async push(push: Push): Promise<PushOutcome> {
    try {
      const { key } = push;
      const keys = key === undefined ? undefined : await this.seenKeys();
      const answerAtOnce = (): Promise<PushOutcome> | PushOutcome | undefined => {
        const seen = key === undefined ? undefined : keys?.get(key);
        return seen ? repeat(seen, push) : this.refusal();
      };
      const early = answerAtOnce();
      if (early) return await early;
      const entry = await checkPush(push, this.settings.format);
      // Much may have happened during the check.
      return await (answerAtOnce() ?? ('bounds' in entry ? this.take(entry, keys) : entry));
    } catch (error) {
      return { refusal: 'unavailable', message: `The records could not be stored: ${toFailure(error).message}` };
    }
  }

  noteCovered({ id }: JournalSplit, place: Place): void {
    if (id === this.journal.segments.id) this.covered = place;
  }

  trim(): Promise<void> {
    return this.inTurn(() => this.journal.segments.trim(this.covered.byte - this.settings.keptBytes));
  }

  async seal(): Promise<void> {
    this.isShut = true;
    await this.journal.idle;
    this.outlet.setSealed(this.isShut);
    // If the job is stuck, its savepoint leaves the rest in the journal, as any other does.
    await this.outlet.drained(AbortSignal.timeout(DRAIN_PATIENCE_MS)).catch(() => {});
  }

  unseal(): void {
    this.isShut = false;
    this.outlet.setSealed(false);
  }

  describeBacklog(): string | undefined {
    const { end, folder } = this.journal.segments;
    const count = end.record - this.covered.record;
    if (count <= 0) return undefined;
    return (
      `The input "${this.settings.name}" has ${count} acknowledged ${count === 1 ? 'record' : 'records'} that no ` +
      `checkpoint covers, in ${folder}. Restart this job, or start one from its checkpoint, to process what is there`
    );
  }

  async close(): Promise<void> {
    this.isShut = true;
    this.endFeed();
    await Promise.all([this.journal.close(), this.upkeep]);
  }

  private seenKeys(): Promise<SeenKeys> {
    return (this.keys ??= this.inTurn(() => SeenKeys.readFrom(this.journal.segments)).catch((error: unknown) => {
      this.keys = undefined;
      throw error;
    }));
  }

  /** So that no file is deleted while the keys are read. */
  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.upkeep.then(work);
    this.upkeep = result.catch(() => {});
    return result;
  }

  private refusal(): PushOutcome | undefined {
    const { name, backlogBytes } = this.settings;
    if (this.isShut) return { refusal: 'unavailable', message: 'The job is being stopped' };
    if (this.journal.segments.end.byte + this.unwrittenBytes - this.covered.byte < backlogBytes) return undefined;
    const message = `The input "${name}" holds ${formatSize(backlogBytes)} that no checkpoint covers yet, its maxBacklog`;
    return { refusal: 'full', message };
  }

  private async take(entry: Entry, keys: SeenKeys | undefined): Promise<PushOutcome> {
    if (countOf(entry) === 0) return { accepted: 0, repeated: false };
    const stored = this.journal.append(entry);
    keys?.add(entry, stored);
    this.unwrittenBytes += entry.body.length;
    await stored.finally(() => (this.unwrittenBytes -= entry.body.length));
    this.outlet.noteAppended();
    return { accepted: countOf(entry), repeated: false };
  }
}

async function repeat({ checksum, records, stored }: Seen, { body }: Push): Promise<PushOutcome> {
  if (crc32(body) !== checksum)
    return { refusal: 'key-reused', message: 'Nothing was taken. This Idempotency-Key has been used for another body' };
  await stored;
  return { accepted: records, repeated: true };
}
