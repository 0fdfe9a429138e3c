import { isUtf8 } from 'node:buffer';
import { formatSize, Unreadable, UsageError } from '@millrace/core';
import { LEFT_OUT, type MessageFormat } from '../../formats/format.ts';
import { ABSENT, type RecordScanner } from './record-scanner.ts';
import type { TopicPartition } from './split.ts';

/** Text if it is UTF-8. `Buffer.from(value)` gives the same bytes either way. */
export type KafkaHeaderValue = string | Uint8Array | null;

export interface KafkaMessage<Value, Key = string> {
  readonly topic: string;
  readonly partition: number;
  readonly offset: number;
  /** The producer's or the broker's, as the topic is set up, in milliseconds. */
  readonly timestamp: number;
  readonly key: Key | null;
  /** Null for a tombstone. */
  readonly value: Value | null;
  /** A name that occurs more than once has a list. */
  readonly headers: Record<string, KafkaHeaderValue | KafkaHeaderValue[]>;
}

export { LEFT_OUT };

/** Makes a record of the one that the scanner stands on. */
export type Decoder<T> = (scanner: RecordScanner) => T | Unreadable | Promise<T | Unreadable> | typeof LEFT_OUT;

const TOMBSTONE =
  "is a tombstone: it has no value. Read the topic with kafkaMessages() to get those, or set tombstones: 'skip'";

/** Without `skipTombstone`, a tombstone is unreadable. */
export function valueDecoder<T>(format: MessageFormat<T>, maxSize: number, skipTombstone?: () => void): Decoder<T> {
  return (scanner) => {
    const { bytes, valueStart, valueEnd } = scanner;
    if (valueStart === ABSENT) {
      if (!skipTombstone) return new Unreadable(TOMBSTONE, rawMessage(scanner));
      skipTombstone();
      return LEFT_OUT;
    }
    try {
      requireSize(scanner, maxSize);
      const value = format.decode(bytes, valueStart, valueEnd);
      return value instanceof Promise ? orUnreadable(value, rawPart(bytes, valueStart, valueEnd)) : value;
    } catch (error) {
      return unreadable(error, rawPart(bytes, valueStart, valueEnd));
    }
  };
}

export function messageDecoder<Value, Key>(
  { topic, partition }: TopicPartition,
  formats: { readonly key: MessageFormat<Key>; readonly value: MessageFormat<Value> },
  maxSize: number,
): Decoder<KafkaMessage<Value, Key>> {
  return (scanner) => {
    const { bytes, offset, timestamp, valueStart, valueEnd } = scanner;
    let key;
    try {
      requireSize(scanner, maxSize);
      key = decodeKey(formats.key, scanner);
      const value = valueStart === ABSENT ? null : formats.value.decode(bytes, valueStart, valueEnd);
      const headers = readHeaders(scanner);
      if (!(key instanceof Promise || value instanceof Promise))
        return { topic, partition, offset, timestamp, key, value, headers };
      return orUnreadable(
        Promise.all([key, value]).then(([key, value]) => ({
          topic,
          partition,
          offset,
          timestamp,
          key,
          value,
          headers,
        })),
        rawMessage(scanner),
      );
    } catch (error) {
      // The value's fault is the one that is reported.
      if (key instanceof Promise) key.catch(() => {});
      return unreadable(error, rawMessage(scanner));
    }
  };
}

function decodeKey<Key>(format: MessageFormat<Key>, scanner: RecordScanner): Key | null | Promise<Key> {
  if (scanner.keyStart === ABSENT) return null;
  try {
    const key = format.decode(scanner.bytes, scanner.keyStart, scanner.keyEnd);
    return key instanceof Promise ? key.catch(blameKey) : key;
  } catch (error) {
    return blameKey(error);
  }
}

function blameKey(error: unknown): never {
  if (!(error instanceof UsageError)) throw error;
  throw new UsageError(`has a key that ${error.message}. keyFormat says how keys are read; bytes() takes any`);
}

function readHeaders(scanner: RecordScanner): KafkaMessage<unknown>['headers'] {
  if (!scanner.hasHeaders) return {};
  const headers = new Map<string, KafkaHeaderValue | KafkaHeaderValue[]>();
  scanner.forEachHeader((name, start, end) => {
    const value = rawPart(scanner.bytes, start, end);
    const earlier = headers.get(name);
    if (Array.isArray(earlier)) earlier.push(value);
    else headers.set(name, earlier === undefined ? value : [earlier, value]);
  });
  // Unlike assignment, this takes `__proto__` for a name like any other.
  return Object.fromEntries(headers);
}

function requireSize({ size }: RecordScanner, maxSize: number): void {
  if (size > maxSize) throw new UsageError(`has ${size} bytes, more than the maxRecordSize of ${formatSize(maxSize)}`);
}

function orUnreadable<T>(record: Promise<T>, raw: unknown): Promise<T | Unreadable> {
  return record.catch((error: unknown) => unreadable(error, raw));
}

/** An error that is not the message's fault, such as a registry that is down, is thrown on. */
function unreadable(error: unknown, raw: unknown): Unreadable {
  if (!(error instanceof UsageError)) throw error;
  return new Unreadable(error.message, raw);
}

function rawMessage(scanner: RecordScanner): object {
  const { bytes, keyStart, keyEnd, valueStart, valueEnd } = scanner;
  const [key, value] = [rawPart(bytes, keyStart, keyEnd), rawPart(bytes, valueStart, valueEnd)];
  return { key, value, headers: readHeaders(scanner) };
}

function rawPart(bytes: Buffer, start: number, end: number): KafkaHeaderValue {
  if (start === ABSENT) return null;
  const part = bytes.subarray(start, end);
  return isUtf8(part) ? part.toString() : new Uint8Array(part);
}
