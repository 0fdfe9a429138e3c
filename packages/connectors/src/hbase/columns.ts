import { UsageError } from '@millrace/core';
import { type Bytes, type Encoding, ENCODINGS } from './bytes.ts';

/** A value or a cell that does not fit its type. */
export class CellFault extends Error {}

/** Without a qualifier, the whole family. */
export function columnName(family: string, qualifier?: string): Bytes {
  if (!/^[^:]+$/.test(family))
    throw new UsageError(`A column family's name has no colon and is not empty, unlike ${JSON.stringify(family)}`);
  return ENCODINGS.string.write(qualifier === undefined ? family : `${family}:${qualifier}`);
}

/** Its errors are `CellFault`s that start with `name`, as in "the cell info:age". */
export function named<V>(encoding: Encoding<V>, name: string): Encoding<V> {
  const guarded =
    <In, Out>(convert: (input: In) => Out) =>
    (input: In): Out => {
      try {
        return convert(input);
      } catch (error) {
        throw new CellFault(`${name} ${(error as Error).message}`);
      }
    };
  return { write: guarded((value) => encoding.write(value)), read: guarded((bytes) => encoding.read(bytes)) };
}
