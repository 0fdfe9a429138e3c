import fc from 'fast-check';

/** Ten times the usual number, since a case is quick. RUNS=n raises it. */
export const MANY = { numRuns: 10 * fc.readConfigureGlobal().numRuns! };

/** Lengths and counts at their extremes, in the encodings that formats use for them. */
const EXTREMES = [
  '00',
  '01',
  '7f',
  '80',
  'ff',
  'ffffffff',
  'ffffff7f',
  '7fffffff',
  'feffffff0f',
  'ffffffffffffffffff01',
];

/** One of the samples with a few stretches overwritten, put in, cut out or repeated. `words` are put in too. */
export function damaged(samples: readonly Buffer[], words: readonly string[] = []): fc.Arbitrary<Buffer> {
  const piece = fc.oneof(
    fc.uint8Array({ minLength: 1, maxLength: 3 }),
    fc.constantFrom(...EXTREMES.map((hex) => Buffer.from(hex, 'hex')), ...words.map((word) => Buffer.from(word))),
  );
  // Overwriting is the likeliest, since it leaves the lengths and offsets around it true, and so gets furthest.
  const kind = fc.constantFrom('overwrite', 'overwrite', 'overwrite', 'insert', 'cut', 'repeat');
  const edits = fc.array(fc.tuple(kind, fc.noBias(fc.nat()), piece, fc.nat(40)), { minLength: 1, maxLength: 3 });
  return fc.tuple(fc.constantFrom(...samples), edits).map(([sample, edits]) =>
    edits.reduce((bytes, [kind, place, piece, length]) => {
      const at = place % (bytes.length + 1);
      const added = kind === 'cut' ? Buffer.alloc(0) : kind === 'repeat' ? bytes.subarray(at, at + length) : piece;
      const gone = kind === 'overwrite' ? piece.length : kind === 'cut' ? length : 0;
      return Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + gone)]);
    }, sample),
  );
}

/** What V8 says of our own mistakes. It tells a user nothing. */
export const INTERNAL_FAULT =
  /Cannot (read|set) propert|Cannot destructure|is not (a function|iterable|defined$)|call stack|Invalid (typed )?array length|outside the bounds/;
