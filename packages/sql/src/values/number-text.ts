import { Decimal } from '@millrace/core';
import type { Exact } from './value.ts';

export function decimalText(unscaled: Exact, scale: number): string {
  return new Decimal(BigInt(unscaled), scale).toString();
}

/** As Java prints it. */
export function doubleText(number: number): string {
  const size = Math.abs(number);
  if (size === 0) return Object.is(number, -0) ? '-0.0' : '0.0';
  if (size >= 1e-3 && size < 1e7) return Number.isInteger(number) ? `${number}.0` : String(number);
  const [digits, exponent] = number.toExponential().split('e');
  return `${digits.includes('.') ? digits : `${digits}.0`}E${Number(exponent)}`;
}

export function floatText(number: number): string {
  let digits = 1;
  while (digits < 9 && Math.fround(Number(number.toPrecision(digits))) !== number) digits++;
  return doubleText(number === 0 ? number : Number(number.toPrecision(digits)));
}
