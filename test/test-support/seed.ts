import fc from 'fast-check';

// Every run tries the same cases. SEED=n tries others, and RUNS=n more of them.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 100) });
