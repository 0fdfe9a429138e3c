/** From PostgreSQL's spelling of a place in its log, such as `16/B374D848`. */
export function parseLsn(text: string): bigint {
  const [high, low] = text.split('/');
  return BigInt(`0x${high}${low.padStart(8, '0')}`);
}

export function formatLsn(offset: bigint): string {
  return `${(offset >> 32n).toString(16)}/${(offset & 0xffffffffn).toString(16)}`.toUpperCase();
}
