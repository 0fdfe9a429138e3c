// Hash.java has the same functions, bit for bit.

/** Scrambles two 32-bit integers into one; of a larger integer, the low 32 bits count. */
export function mix(seed: number, value: number): number {
  let hash = (Math.imul(seed ^ (seed >>> 15), 0x2c1b3c6d) + (value | 0)) | 0;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

export function hashText(text: string): number {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) | 0;
  return hash;
}

/** Number `index` of the random series `seed`, from 0 to below `bound`. */
export function draw(seed: number, index: number, bound: number): number {
  return (mix(seed, index) >>> 1) % bound;
}
