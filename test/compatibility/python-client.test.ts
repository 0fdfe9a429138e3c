import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { tempFolder } from '../test-support/cli.ts';
import { startTestServer } from '../test-support/server.ts';
import { outputOf, preparePython, SET_UP_LIMIT_MS, totalsJob } from './test-support/tools.ts';

let python: string;
beforeAll(async () => void (python = await preparePython()), SET_UP_LIMIT_MS);

test('flink-rest-client uploads, runs, inspects, stops and resumes a job', async () => {
  const server = await startTestServer();
  onTestFinished(server.stop);
  const { port } = new URL(server.url);
  const savepoints = tempFolder();
  const script = join(import.meta.dirname, 'python/rest_client.py');
  const seen = JSON.parse(await outputOf([python, script, port, totalsJob, savepoints]));

  const pair = [expect.anything(), expect.anything()];
  const counted = [{ name: 'seen', value: expect.stringMatching(/^[1-9]\d*$/) }];
  expect(seen).toMatchObject({
    jars: [{ name: 'totals.ts' }],
    jarPlan: { name: 'Totals' },
    jobsAfterPlan: [],
    job: { name: 'Totals', state: 'RUNNING', vertices: [{ parallelism: 2 }, { parallelism: 2 }] },
    overview: { 'jobs-running': 1 },
    plan: { nodes: [{}, { inputs: [{ ship_strategy: 'HASH' }] }] },
    config: { 'execution-config': { 'job-parallelism': 2 } },
    exceptions: { exceptionHistory: { entries: [] } },
    jobMetrics: { numRestarts: '0', numberOfCompletedCheckpoints: expect.stringMatching(/^[1-9]/) },
    allJobsMetrics: { numRestarts: { min: 0, max: 0, sum: 0, avg: 0 } },
    accumulators: { 'user-task-accumulators': counted },
    checkpointConfig: { interval: 500 },
    checkpoint: { status: 'COMPLETED', num_acknowledged_subtasks: 4 },
    vertex: { subtasks: pair },
    backpressure: { subtasks: pair },
    watermarks: pair,
    times: { subtasks: pair },
    vertexMachines: { taskmanagers: [{ 'taskmanager-id': seen.machine.id, 'status-counts': { RUNNING: 2 } }] },
    vertexMetrics: { '1.numRecordsOut': expect.stringMatching(/^[1-9]/) },
    attempt: { subtask: 1, attempt: 0 },
    attemptAccumulators: { 'user-accumulators': counted },
    machine: { assignedTasks: 4, allocatedSlots: [{ jobId: seen.job.jid }, { jobId: seen.job.jid }] },
    machineMetrics: { 'System.Memory.Total': String(seen.machine.hardware.physicalMemory) },
    serverConfig: { 'rest.port': port },
    serverMetrics: { numRunningJobs: '1' },
    log: expect.stringContaining(seen.job.jid),
    result: { 'application-status': 'SUCCEEDED' },
    restored: { is_savepoint: true, external_path: expect.stringContaining(savepoints) },
    terminated: true,
    deleted: true,
  });
  expect(seen.subtaskMetrics.numRecordsOut.min).toBeGreaterThan(0);
  expect(Object.keys(seen.threads)).toEqual([0, 1].map((slot) => `Totals (${seen.job.jid}), slot ${slot}`));
});

test('py-flink-sql-gateway runs a query', async () => {
  const server = await startTestServer();
  onTestFinished(server.stop);
  const script = join(import.meta.dirname, 'python/sql_client.py');
  expect(JSON.parse(await outputOf([python, script, server.url]))).toEqual({
    columns: ['n', 'd', 't', 'a'],
    rows: [2, 3].map((n) => `(${n}, Decimal('${n}.0'), datetime.datetime(2025, 1, 2, 3, 4, 5, 678000), [${n}])`),
    tables: [['numbers']],
    candidates: expect.arrayContaining(['numbers']),
    error: expect.stringContaining('script.sql:1:8'),
  });
});
