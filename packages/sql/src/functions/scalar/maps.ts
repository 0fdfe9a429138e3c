import { partTypesOf } from '../../types/coercion.ts';
import { NULL, type SqlType } from '../../types/sql-type.ts';
import { withDistinctKeys } from '../../values/convert.ts';
import type { Value } from '../../values/value.ts';
import { plain, type Scalars, such } from '../overloads.ts';
import { array, identityOf, ofAlike } from './arrays.ts';
import { arrayType } from './constructors.ts';

type Values = readonly Value[];
type Entries = readonly Values[];

const map = such((type) => type.kind === 'MAP', { kind: 'MAP', key: NULL, value: NULL, nullable: true });

function zip(keys: Values, values: Values): Entries {
  if (keys.length === values.length)
    return withDistinctKeys(
      keys.map((key, i) => [key, values[i]]),
      NULL,
    );
  throw new RangeError(`MAP_FROM_ARRAYS needs as many values as keys, but has ${values.length} for ${keys.length}`);
}

/** The later map wins, and as in Flink its entries come first. */
function mergeMaps(...maps: Entries[]): Entries {
  const seen = new Set<unknown>();
  return maps.toReversed().flatMap((entries) => entries.filter(([key]) => seen.size < seen.add(identityOf(key)).size));
}

function entriesType([type]: SqlType[]): SqlType {
  const fields = partTypesOf(type).map((part, i) => ({ name: i === 0 ? 'key' : 'value', type: part }));
  return arrayType({ kind: 'ROW', fields, nullable: true });
}

export const MAPS: Scalars = {
  MAP_KEYS: plain(
    'MAP_KEYS(map)',
    [map],
    ([type]) => arrayType(partTypesOf(type)[0]),
    (entries: Entries) => entries.map(([key]) => key),
  ),
  MAP_VALUES: plain(
    'MAP_VALUES(map)',
    [map],
    ([type]) => arrayType(partTypesOf(type)[1]),
    (entries: Entries) => entries.map(([, value]) => value),
  ),
  MAP_ENTRIES: plain('MAP_ENTRIES(map)', [map], entriesType, (entries: Entries) => entries),
  MAP_FROM_ARRAYS: plain(
    'MAP_FROM_ARRAYS(keys, values)',
    [array, array],
    ([keys, values]) => ({ kind: 'MAP', key: partTypesOf(keys)[0], value: partTypesOf(values)[0], nullable: false }),
    zip,
  ),
  MAP_UNION: ofAlike('MAP_UNION(map, …)', 'MAP', 'any', mergeMaps),
};
