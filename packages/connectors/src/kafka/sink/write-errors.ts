import { OutageError } from '@millrace/core';
import type { KafkaClient } from '../client/client.ts';
import { errorForCode, nameOfCode, PassingError } from '../client/errors.ts';
import { isFenced } from './producer-id.ts';

export function writeError(client: KafkaClient, code: number, topic: string, detail?: string | null): Error {
  const name = nameOfCode(client.kafka, code);
  if (isFenced(client, code)) {
    return new Error(
      `Kafka has aborted the sink's open transaction (${name}): it outlasted transactionTimeout, or somebody else ` +
        'ended it. No checkpoint holds its records, so a restart writes them again',
    );
  }
  if (name === 'OUT_OF_ORDER_SEQUENCE_NUMBER' || name === 'UNKNOWN_PRODUCER_ID')
    return new OutageError(`Kafka has lost track of what this sink wrote to the topic "${topic}" (${name})`);
  return errorForCode(client.kafka, code, `write to the topic "${topic}"`, detail);
}

export function throwWorst(errors: readonly Error[]): void {
  if (errors.length > 0) throw errors.find((error) => !(error instanceof PassingError)) ?? errors[0];
}
