import { decodeValue, encodeValue } from '@millrace/core';

/** A user's value as base64 of the codec's bytes. It can cross threads and lie in a manifest without being understood. */
export type Encoded = string;

export function encode(value: unknown, name: string): Encoded {
  return Buffer.from(encodeValue(value, name)).toString('base64');
}

export function decode(encoded: Encoded): unknown {
  return decodeValue(Buffer.from(encoded, 'base64'));
}
