// How a job's process is set up for speed. Each of these gains 5 to 10% in `npm run bench`.

/** V8's default budget for inlining runs out half way through a typical chain. */
export const nodeFlags = ['--max-inlined-bytecode-size-cumulative=1800'];

/** Has glibc ask for huge pages, so that large state costs fewer address translations. Other systems ignore it. */
export const environmentDefaults = { GLIBC_TUNABLES: 'glibc.malloc.hugetlb=1' };
