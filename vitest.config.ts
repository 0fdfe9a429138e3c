import { configDefaults, defineConfig } from 'vitest/config';
import { QUICK_START } from './test/test-support/quick-start.ts';

const ALL = ['{apps,packages,src,examples,bench,test}/**/*.test.{ts,tsx}'];

/** What `npm test` runs. The mode `system` runs the others that need only Node. */
const QUICK = ['{apps,packages,src,examples}/**/*.test.{ts,tsx}', 'test/{async,promises,streams,testing}/**/*.test.ts'];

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
    include: mode === 'quick' ? QUICK : ALL,
    exclude: [
      ...configDefaults.exclude,
      ...Object.entries(NEEDING_MORE).flatMap(([name, files]) => (name === mode ? [] : files)),
      ...(mode === 'system' ? QUICK : []),
    ],
    setupFiles: ['test/test-support/seed.ts'],
    // These files install or build into the same folders.
    fileParallelism: !(mode in NEEDING_MORE),
    ...(mode === 'quick' && { maxWorkers: '100%' }),
    env: mode in NEEDING_MORE ? {} : QUICK_START,
    // Many tests start real processes; the limit only catches one that hangs.
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
}));
