// How a job's process is set up for speed. Each of these gains 5 to 10% in `npm run bench`.

import { setFlagsFromString } from 'node:v8';

/** Later versions of V8 have a cheap tier for code that is only warm, and no one budget. */
const HAS_ONE_OPTIMISER = process.versions.v8.startsWith('11.');

/**
 * How much of a function runs between two looks at whether to optimise it. The compiler takes its time from the cores
 * that the job needs. So it is eager at first, when only the code that runs for each record can become hot, and then
 * passes over the code that runs for each batch.
 */
const [EAGER_BUDGET, EAGER_MS, SPARING_BUDGET] = [150_000, 350, 1_000_000];

/** V8's default budget for inlining runs out half way through a typical chain. */
const MORE_INLINING = '--max-inlined-bytecode-size-cumulative=1800';

/**
 * For all threads of the process, once they have started. Node's own modules come compiled for the default flags, and
 * with any others each thread would compile them again.
 */
export function tuneCompiler(): void {
  setFlagsFromString(MORE_INLINING);
  if (!HAS_ONE_OPTIMISER) return;
  setFlagsFromString(`--no-turbo-loop-peeling --interrupt-budget=${EAGER_BUDGET}`);
  setTimeout(setFlagsFromString, EAGER_MS, `--interrupt-budget=${SPARING_BUDGET}`).unref();
}

/** Has glibc ask for huge pages, so that large state costs fewer address translations. Other systems ignore it. */
export const environmentDefaults = { GLIBC_TUNABLES: 'glibc.malloc.hugetlb=1' };
