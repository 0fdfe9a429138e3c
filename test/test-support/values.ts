import fc from 'fast-check';
import { registerClass } from '../../src/index.ts';

export class Money {
  constructor(
    public amount: unknown,
    public currency: string,
  ) {}
}
registerClass(Money);

const units = fc.oneof(fc.integer({ min: 0, max: 255 }), fc.integer({ min: 0xd7f0, max: 0xe010 }));
/** Any code units, lone surrogates among them, at lengths around the codec's thresholds. */
const strings = fc.oneof(
  fc.string({ maxLength: 40, size: 'max' }),
  fc.array(fc.nat(255), { maxLength: 40, size: 'max' }).map((codes) => String.fromCharCode(...codes)),
  fc.array(units, { maxLength: 20, size: 'max' }).map((codes) => String.fromCharCode(...codes)),
);
const names = fc.oneof(fc.constantFrom('a', 'b', '0', '__proto__', 'constructor', '"]; throw 1; //', '${x}'), strings);

export const values = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(
      fc.constantFrom(undefined, null, true, false, NaN, -0, 0, Infinity, 2 ** 31, -(2 ** 31)),
      fc.integer(),
      fc.double(),
      fc.bigInt(),
      fc.bigInt({ min: -(2n ** 64n), max: 2n ** 64n }),
      strings,
      fc.date(),
      fc.uint8Array(),
      fc.uint8Array().map((bytes) => Buffer.from(bytes)),
      fc.float64Array(),
    ),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.array(fc.tuple(names, tie('value')), { maxLength: 3 }).map((entries) => Object.fromEntries(entries)),
    fc.record({ a: tie('value'), b: fc.integer() }),
    fc.array(fc.tuple(tie('value'), tie('value')), { maxLength: 2 }).map((entries) => new Map(entries)),
    fc.array(tie('value'), { maxLength: 2 }).map((members) => new Set(members)),
    tie('value').map((amount) => new Money(amount, 'EUR')),
  ),
})).value;
