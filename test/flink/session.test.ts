// All that leaves the cluster's own processes alive shares one JobManager and two TaskManagers.

import { readdirSync } from 'node:fs';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { describeWithData } from '../conformance/shared-data.ts';
import { startS3, type TestStore } from '../services/test-support/file-stores.ts';
import { testExamples } from './session/examples.ts';
import { testJobs } from './session/jobs.ts';
import { testOrders } from './session/orders.ts';
import { testRefusals } from './session/refusals.ts';
import { testSqlCases } from './session/sql.ts';
import { testState } from './session/state.ts';
import { testStores } from './session/stores.ts';
import { until, useFlink } from './test-support/cluster.ts';

let s3: TestStore;
afterAll(() => s3?.close());

const flink = useFlink(async () => {
  s3 = await startS3();
  // A job's credentials come from the cluster's environment.
  for (const [name, value] of Object.entries(s3.env)) vi.stubEnv(name, value);
  return {};
});

describe('jobs', () => testJobs(flink));
describe('refusals', () => testRefusals(flink));
describe('state', () => testState(flink));
describe('stores', () => testStores(flink, () => s3));
describe('the examples', () => testExamples(flink));
describe('the example orders', () => testOrders(flink));
describeWithData('SQL on Flink', () => testSqlCases(flink));

test('no job has left a folder behind', () =>
  until(() => {
    const names = [flink.local.jobManager, ...flink.local.taskManagers].flatMap(({ folder }) =>
      readdirSync(folder, { recursive: true }),
    );
    expect(names.filter((name) => name.includes('job.bundle'))).toEqual([]);
  }));
