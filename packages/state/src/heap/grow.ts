/** `array` if it has `length` elements, else a copy with room for at least that many. */
export function withRoom<A extends Uint8Array | Int32Array | Float64Array>(array: A, length: number): A {
  if (length <= array.length) return array;
  const larger = new (array.constructor as new (length: number) => A)(Math.max(length, 2 * array.length));
  larger.set(array);
  return larger;
}
