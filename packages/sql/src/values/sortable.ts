// Values as the engine's sort must get them, to put them in the order of `comparator`.

import { isComposite, partTypesOf } from '../types/coercion.ts';
import { INT, isKind, isText, type SqlType } from '../types/sql-type.ts';
import { comparator } from './compare.ts';
import type { Value } from './value.ts';

type Convert = (value: Value) => Value;
type Values = readonly Value[];

const HIGH_UNIT = /[\ud800-\uffff]/;
const HIGH_UNITS = /[\ud800-\uffff]/g;

/** For values that are not NULL. Undefined if they will do as they are. */
export function sortableOf(type: SqlType): Convert | undefined {
  if (isText(type)) return byCodePoint as Convert;
  if (!isComposite(type)) return undefined;
  const types = partTypesOf(type);
  if (isKind(type, 'ROW', 'ARRAY')) return partByPart(types);
  const entryOf = partByPart([types[0], types[1] ?? INT]);
  const compare = comparator({ kind: 'ARRAY', element: types[0], nullable: false });
  return (entries) => (entries as Values[]).toSorted(([a], [b]) => compare([a], [b])).map(entryOf);
}

/** A part that is NULL comes first, wherever the NULLs of the whole go. */
function partByPart(types: readonly SqlType[]): Convert {
  const converters = types.map((type) => sortableOf(type) ?? ((part: Value) => part));
  return (parts) => (parts as Values).map((part, i) => (part === null ? [] : [converters[i % types.length](part)]));
}

/** The sort goes by UTF-16 units, so surrogates change places with the units above them. */
function byCodePoint(text: string): string {
  if (!HIGH_UNIT.test(text)) return text;
  return text.replace(HIGH_UNITS, (unit) =>
    String.fromCharCode(unit.charCodeAt(0) + (unit < '\ue000' ? 0x2000 : -0x800)),
  );
}
