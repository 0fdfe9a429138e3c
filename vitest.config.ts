import { configDefaults, defineConfig } from 'vitest/config';

/** By the mode that runs them: tests that need Java, Python, a registry or another server. Everything else needs only Node. */
const NEEDING_MORE = {
  differential: 'test/differential/**',
  compatibility: 'test/compatibility/**',
  flink: 'test/flink/**',
  package: 'test/package/**',
  services: 'test/services/**',
};

export default defineConfig(({ mode }) => ({
  test: {
    include: ['{apps,packages,src,examples,bench,test}/**/*.test.{ts,tsx}'],
    exclude: [
      ...configDefaults.exclude,
      ...Object.entries(NEEDING_MORE).flatMap(([name, files]) => (name === mode ? [] : files)),
    ],
    setupFiles: ['test/test-support/seed.ts'],
    // These files install or build into the same folders.
    fileParallelism: !(mode in NEEDING_MORE),
    // Many tests start real processes; the limit only catches one that hangs.
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
}));
