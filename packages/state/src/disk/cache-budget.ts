const CHECKS_PER_LIMIT = 256;

interface CachedTable {
  readonly cache: { growth: number; memoryBytes(): number };
}

/**
 * Shares memory among the caches of a thread. A table can evict only during one of its own calls, since its rows must
 * stay valid in between. So an idle table keeps its cache, and all together may come to twice the limit.
 */
export class CacheBudget {
  readonly tables = new Set<CachedTable>();
  /** A table asks `mustEvict` whenever its cache has grown by this much. */
  readonly step: number;
  private readonly limit: number;

  constructor(limit: number) {
    this.limit = limit;
    this.step = limit / CHECKS_PER_LIMIT;
  }

  mustEvict({ cache }: CachedTable): boolean {
    let total = 0;
    let largest = cache;
    for (const { cache: other } of this.tables) {
      total += other.memoryBytes();
      if (other.memoryBytes() > largest.memoryBytes()) largest = other;
    }
    if (total <= this.limit) return false;
    if (largest === cache) return true;
    // This makes the largest ask at its next call. If it has not since the last time, it is idle.
    const isIdle = largest.growth === Infinity;
    largest.growth = Infinity;
    return isIdle && cache.memoryBytes() >= this.limit / this.tables.size;
  }
}
