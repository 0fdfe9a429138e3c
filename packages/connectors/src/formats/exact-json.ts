/** 2^53 has 16 digits. */
const MANY_DIGITS = /\d{16}/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const LONG_INTEGER = /^(-?\d{16,})(?:\.0+)?$/;

/** As `JSON.parse`, except that an integer which a number cannot safely hold is a bigint. */
export function parseExactJson(json: string): unknown {
  const value: unknown = JSON.parse(json);
  if (!MANY_DIGITS.test(json)) return value;
  // Node 20 does not show a reviver the source text, so a second parse reads those integers as strings.
  const quoted = json.replace(STRING_OR_NUMBER, (token) => {
    const digits = LONG_INTEGER.exec(token)?.[1];
    return digits && !Number.isSafeInteger(Number(digits)) ? `"${digits}"` : token;
  });
  return quoted === json ? value : withBigInts(value, JSON.parse(quoted));
}

function withBigInts(rounded: unknown, quoted: unknown): unknown {
  if (typeof rounded === 'number' && typeof quoted === 'string') return BigInt(quoted);
  if (typeof rounded !== 'object' || rounded === null) return rounded;
  const fields = rounded as Record<string, unknown>;
  for (const name of Object.keys(fields)) fields[name] = withBigInts(fields[name], (quoted as typeof fields)[name]);
  return fields;
}
