// How SQL's values are held inside a job. Equal values of one type have one form, so each is a key as it is, and the
// usual ones allocate nothing. State holds these forms, so they must never change. No value is ever changed in place.
//
// NULL                      null
// BOOLEAN                   boolean
// TINYINT, SMALLINT, INT    number, never -0
// FLOAT, DOUBLE             number
// BIGINT                    Exact
// DECIMAL(p, s)             Exact: the value times 10 ** s
// CHAR, VARCHAR             string
// BINARY, VARBINARY         string with one character for each byte (Latin-1)
// DATE                      days since 1970
// TIME                      milliseconds since midnight
// TIMESTAMP[_LTZ](p)        Exact: ticks since 1970 (see `ticksPerMillisecond`). A TIMESTAMP's wall time counts as UTC
// INTERVAL                  months, or milliseconds
// ARRAY                     array of its elements
// ROW                       array of its fields
// MAP, MULTISET             array of [key, value] or [element, count], with no key twice

/** A whole number: a `number` (never -0) if it is a safe integer, and only otherwise a `bigint`. `<` and `===` work. */
export type Exact = number | bigint;

export type Value = null | boolean | number | bigint | string | readonly Value[];

const MAX_SAFE = BigInt(Number.MAX_SAFE_INTEGER);

export function toExact(whole: bigint): Exact {
  return whole >= -MAX_SAFE && whole <= MAX_SAFE ? Number(whole) : whole;
}

/** A timestamp of this precision counts milliseconds, microseconds or nanoseconds. */
export function ticksPerMillisecond(precision: number): number {
  return precision <= 3 ? 1 : precision <= 6 ? 1000 : 1_000_000;
}
