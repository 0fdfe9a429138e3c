const SIZE = /^(\d+) *(?:b|bytes|([kmgt])(?:b|ib|[a-z]{3}bytes)?)?$/i;

/** Bytes, from text such as `128 MB` or `1g`. Undefined for any other text. */
export function parseSize(text: string): number | undefined {
  const [, count, unit = 'b'] = SIZE.exec(text.trim()) ?? [];
  return count === undefined ? undefined : Number(count) * 1024 ** 'bkmgt'.indexOf(unit.toLowerCase());
}
