// How a job's process is set up for speed. Each of these gains 5 to 10% in `npm run bench`.

import { setFlagsFromString } from 'node:v8';

/**
 * The optimising compiler takes its time from the cores that the job needs. With these it passes over code that is only
 * warm, and copies less of the rest. Later versions of V8 have a cheaper tier for such code, and lack the first flag.
 */
const LESS_COMPILING = process.versions.v8.startsWith('11.')
  ? ['--interrupt-budget=1000000', '--no-turbo-loop-peeling']
  : [];

/** V8's default budget for inlining runs out half way through a typical chain. */
const MORE_INLINING = '--max-inlined-bytecode-size-cumulative=1800';

/**
 * For all threads of the process, once they have started. Node's own modules come compiled for the default flags, and
 * with any others each thread would compile them again.
 */
export function tuneCompiler(): void {
  for (const flag of [MORE_INLINING, ...LESS_COMPILING]) setFlagsFromString(flag);
}

/** Has glibc ask for huge pages, so that large state costs fewer address translations. Other systems ignore it. */
export const environmentDefaults = { GLIBC_TUNABLES: 'glibc.malloc.hugetlb=1' };
