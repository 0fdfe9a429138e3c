// SQL counts characters, and JavaScript counts UTF-16 units. They differ only in text with surrogates.

/** V8 answers at once for a string of one-byte characters. */
const SURROGATE = /[\ud800-\udfff]/;

export function lengthOf(text: string): number {
  return SURROGATE.test(text) ? [...text].length : text.length;
}

/** From 0, up to but without `end`. Neither is negative. */
export function sliceOf(text: string, start: number, end: number): string {
  return SURROGATE.test(text) ? [...text].slice(start, end).join('') : text.slice(start, end);
}
