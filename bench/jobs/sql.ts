// Runs a query that sql/workloads.ts has compiled, as `millrace sql` and the server do.

import { readFileSync } from 'node:fs';
import { createEnvironment } from 'millrace';
import { runJobs } from 'millrace/sql-job';
import { executeTimed } from './measure.ts';

type Job = Parameters<typeof runJobs>[1][number];

const job = JSON.parse(readFileSync(createEnvironment().parameters.string('compiled'), 'utf8')) as Job;
const [reference] = job.functions.flatMap(({ reference }) => reference ?? []);
const modules = new Map(reference ? [[reference.module, await import('./count-char.ts')]] : []);
await executeTimed({ execute: () => runJobs(modules, [job], 'jsonl') });
