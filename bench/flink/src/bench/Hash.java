package bench;

/** The same functions as jobs/hash.ts, bit for bit. */
final class Hash {
  private Hash() {}

  static int mix(int seed, int value) {
    int hash = (seed ^ (seed >>> 15)) * 0x2c1b3c6d + value;
    hash = (hash ^ (hash >>> 16)) * 0x85ebca6b;
    hash = (hash ^ (hash >>> 13)) * 0xc2b2ae35;
    return hash ^ (hash >>> 16);
  }

  static int hashText(String text) {
    int hash = 0;
    for (int i = 0; i < text.length(); i++) hash = hash * 31 + text.charAt(i);
    return hash;
  }

  static int draw(int seed, int index, int bound) {
    return (mix(seed, index) >>> 1) % bound;
  }
}
