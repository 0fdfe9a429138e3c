import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hashKey } from '../values/keys.ts';
import { ByteReader } from './byte-reader.ts';
import { ByteWriter } from './byte-writer.ts';
import { recordDecoder, RecordEncoder } from './records.ts';
import { hashAndStage } from './staged-string.ts';

const unit = fc.oneof({ arbitrary: fc.nat(0xff), weight: 40 }, fc.nat(0xffff)).map((code) => String.fromCharCode(code));
const text = fc.string({ unit, maxLength: 36, size: 'max' });

test('a staged key has its usual hash, and is read back wherever its record holds it', () => {
  const keyed = fc.tuple(text, text, fc.boolean(), fc.boolean());
  fc.assert(
    fc.property(fc.array(keyed), (cases) => {
      const [encoder, out] = [new RecordEncoder(), new ByteWriter(1)];
      const records = cases.map(([key, other, isFirst, isLast]) => {
        const record = { first: isFirst ? key : other, count: 1, last: isLast ? key : other };
        expect(hashAndStage(key)).toBe(hashKey(key));
        if (!encoder.writeShaped(out, record, key)) encoder.writeMisfit(out, record);
        return record;
      });
      const [read, input] = [recordDecoder(String(encoder.layout)), new ByteReader(out.written())];
      expect(records.map(() => read(input))).toEqual(records);
      expect(input.position).toBe(out.length);
    }),
  );
});
