import fc from 'fast-check';
import { expect, test } from 'vitest';
import { WatermarkMerger } from './watermarks.ts';

const change = fc.tuple(fc.nat(3), fc.oneof({ arbitrary: fc.nat(50), weight: 8 }, fc.boolean(), fc.constant(Infinity)));

test('the merged watermark is that of a full scan after every change', () => {
  fc.assert(
    fc.property(fc.array(change, { maxLength: 60, size: 'max' }), (changes) => {
      const merger = new WatermarkMerger(4);
      const inputs = Array.from({ length: 4 }, () => ({ watermark: -Infinity, isIdle: false }));
      let expected = -Infinity;
      for (const [index, change] of changes) {
        const input = inputs[index];
        if (typeof change === 'boolean') input.isIdle = change;
        else input.watermark = Math.max(input.watermark, change);
        const hasAdvanced = typeof change === 'boolean' ? merger.setIdle(index, change) : merger.advance(index, change);

        const open = inputs.filter(({ watermark }) => watermark < Infinity);
        const active = open.filter(({ isIdle }) => !isIdle);
        const isIdle = open.length > 0 && active.length === 0;
        const merged = isIdle ? Math.max(...open.map((i) => i.watermark)) : Math.min(...active.map((i) => i.watermark));
        expect(hasAdvanced).toBe(merged > expected);
        expected = Math.max(expected, merged);
        expect(merger).toMatchObject({ watermark: expected, isIdle });
      }
    }),
    { numRuns: 1000 },
  );
});
