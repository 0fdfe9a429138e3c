/** Numbers that depend only on a seed and a row's number, so that a row is the same whenever it is made. */
export class Random {
  private state = 0;
  private step = 1;

  startAt(seed: number, row: number): void {
    this.state = mix(mix(row) ^ seed);
    // With a step of its own, no row's numbers are those of another, shifted.
    this.step = mix(mix(seed + row / 2 ** 32) + row) | 1;
  }

  /** From 0 up to 2 ** 32. */
  bits(): number {
    return mix((this.state = (this.state + this.step) | 0)) >>> 0;
  }

  /** From 0 up to 1. */
  fraction(): number {
    return (this.bits() * 2 ** 21 + (this.bits() >>> 11)) / 2 ** 53;
  }

  below(count: number): number {
    return Math.floor(this.fraction() * count);
  }

  /** For a count of up to 128 bits. */
  bigBelow(count: bigint): bigint {
    let wide = 0n;
    for (let rest = count << 32n; rest > 0n; rest >>= 32n) wide = (wide << 32n) | BigInt(this.bits());
    return wide % count;
  }
}

function mix(given: number): number {
  const once = Math.imul(given ^ (given >>> 16), 0x21f0aaad);
  const twice = Math.imul(once ^ (once >>> 15), 0x735a2d97);
  return twice ^ (twice >>> 15);
}
