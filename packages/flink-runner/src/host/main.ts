// A Node process that Flink has started. Its one argument is the JVM's socket. The JVM ends it.

import { hideSecretsInStreams, toFailure, UsageError } from '@millrace/core';
import { startWatchdog } from '@millrace/launcher/hosting';
import { coordinate } from '../coordinator/coordinate.ts';
import { plan } from '../planner/plan.ts';
import { serveSlot } from '../slot/serve-slot.ts';
import { Connection } from '../wire/connection.ts';
import { tellOfFailure } from './failures.ts';
import type { Job } from './job.ts';
import { installScript } from './script.ts';
import { refuseStandardInput } from './stdin.ts';

const STANDARD_INPUT = 0;

startWatchdog(STANDARD_INPUT);
refuseStandardInput();
hideSecretsInStreams();
const jvm = new Connection(process.argv[2]);
const script = await installScript();

const jobIn = (attached: Buffer): Job => JSON.parse(attached.toString()) as Job;
const fail = (error: unknown): void => tellOfFailure(jvm, script.locate(toFailure(error)), error instanceof UsageError);

jvm.on('plan', (request, manifest) => void plan(jvm, script, request, manifest).catch(fail));
jvm.on('coordinate', ({ memory }, job) => void coordinate(jvm, script, jobIn(job), memory).catch(fail));
jvm.on('serve', ({ slot }, job) => void serveSlot(jvm, script, jobIn(job), slot).catch(fail));
