/** A place in the binlog as one number, from a file's name, such as `binlog.000007`, and a place in that file. */
export function toOffset(file: string, place: number): bigint {
  return (BigInt(file.slice(file.lastIndexOf('.') + 1)) << 32n) + BigInt(place);
}

export function inSameFile(offset: bigint, place: number): bigint {
  return ((offset >> 32n) << 32n) + BigInt(place);
}

export function fromOffset(baseName: string, offset: bigint): { file: string; place: number } {
  return { file: `${baseName}.${String(offset >> 32n).padStart(6, '0')}`, place: Number(offset & 0xffffffffn) };
}
