// The coordinator's side of exactly-once. It begins each transaction for a writer, commits it once a checkpoint holds
// it, and fails the job just before Kafka would abort it: until a checkpoint holds it, that loses nothing.

import { formatDuration, type SinkOwner } from '@millrace/core';
import { KafkaClient } from '../client/client.ts';
import { commitTransaction, type PreparedTransaction } from './commit.ts';
import { IdPool } from './id-pool.ts';
import { abortLeftovers } from './leftovers.ts';
import type { SinkSettings } from './options.ts';
import { nextEpoch, type TransactionId } from './producer-id.ts';

/** Of the timeout. The rest is for committing a checkpoint that is stored in that very moment. */
const USABLE_SHARE = 0.9;

export type WriterRequest =
  | { readonly type: 'begin'; readonly owner: string }
  /** Answered at the commit. */
  | { readonly type: 'watch'; readonly transactionalId: string; readonly isCheckpointed: boolean };

interface OpenTransaction {
  readonly noteCommitted: () => void;
  endWatch?: () => void;
}

export class Transactions {
  private readonly settings: SinkSettings;
  private readonly pools = new Map<string, IdPool>();
  private readonly open = new Map<string, OpenTransaction>();
  private client: Promise<KafkaClient> | undefined;

  constructor(settings: SinkSettings) {
    this.settings = settings;
  }

  answer(request: WriterRequest): Promise<unknown> {
    return request.type === 'begin'
      ? this.begin(request.owner)
      : this.watch(request.transactionalId, request.isCheckpointed);
  }

  async commit(prepared: PreparedTransaction, context: Pick<SinkOwner, 'warn'>): Promise<void> {
    // One from a restored checkpoint is not among them.
    const transaction = this.open.get(prepared.transactionalId);
    this.open.delete(prepared.transactionalId);
    transaction?.endWatch?.();
    await commitTransaction(await this.connect(), prepared, this.settings, context);
    transaction?.noteCommitted();
  }

  async discardUncommitted({ owner, warn }: SinkOwner): Promise<void> {
    await this.close();
    await abortLeftovers(this.settings, (number) => this.idOf(owner, number), warn);
  }

  async close(): Promise<void> {
    const { client } = this;
    for (const { endWatch } of this.open.values()) endWatch?.();
    this.open.clear();
    this.pools.clear();
    this.client = undefined;
    (await client)?.close();
  }

  private async begin(owner: string): Promise<TransactionId> {
    const pool = this.pools.get(owner) ?? new IdPool();
    this.pools.set(owner, pool);
    const number = pool.take();
    const transactionalId = this.idOf(owner, number);
    this.open.set(transactionalId, { noteCommitted: () => pool.noteCommitted(number) });
    return nextEpoch(await this.connect(), transactionalId, this.settings.transactionTimeout);
  }

  private watch(transactionalId: string, isCheckpointed: boolean): Promise<void> {
    const transaction = this.open.get(transactionalId);
    const timeout = this.settings.transactionTimeout;
    return new Promise((resolve, reject) => {
      if (!transaction) return resolve();
      const timer = setTimeout(() => reject(tooOld(timeout, isCheckpointed)), timeout * USABLE_SHARE);
      transaction.endWatch = () => resolve(clearTimeout(timer));
    });
  }

  private idOf(owner: string, number: number): string {
    return `${this.settings.transactionalIdPrefix}-${owner}-${number}`;
  }

  private connect(): Promise<KafkaClient> {
    return (this.client ??= KafkaClient.create(this.settings.connection));
  }
}

function tooOld(timeout: number, isCheckpointed: boolean): Error {
  const limit = `Kafka aborts a transaction after transactionTimeout (${formatDuration(timeout)})`;
  return new Error(
    isCheckpointed
      ? `${limit}, and no checkpoint has completed for nearly that long. Nothing is lost. Checkpoints must come more often than that`
      : `${limit}, and this job takes no checkpoints, so it commits only at its end. Nothing was committed. ` +
          'Give it a checkpoint folder (--checkpoint-dir), and it commits as it goes',
  );
}
