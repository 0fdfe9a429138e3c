import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{apps,packages,src,examples,bench,test}/**/*.test.{ts,tsx}'],
    setupFiles: ['test/test-support/seed.ts'],
    // Many tests start real processes; the limit only catches one that hangs.
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
