import { expect, test } from 'vitest';
import { ByteReader } from './byte-reader.ts';
import { ByteWriter } from './byte-writer.ts';

test.each(['b', '€'])('the cache tells apart strings that differ in one place, by %s', (other) => {
  const texts = Array.from({ length: 34 }, (_, length) => {
    const plain = 'a'.repeat(length);
    const changed = Array.from(plain, (_, at) => plain.slice(0, at) + other + plain.slice(at + 1));
    // A string is kept when it is seen for the second time.
    return changed.flatMap((text) => [plain, plain, plain, text, text, text]);
  }).flat();
  const out = new ByteWriter();
  for (const text of texts) out.string(text);
  const input = new ByteReader(out.written());
  expect(texts.map(() => input.string())).toEqual(texts);
});
