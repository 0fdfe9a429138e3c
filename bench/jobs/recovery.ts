import { randomUUID } from 'node:crypto';
import { createEnvironment, type Sink } from 'millrace';
import type { Output } from '../report.ts';
import { type Account, digest, runningTotals } from './accounts.ts';
import { report } from './measure.ts';

const RECORDS_BETWEEN_REPORTS = 5000;

const sink: Sink<Account, Output & { part: string }> = {
  name: 'Checksum',
  borrowsRecords: true,
  open() {
    let sinceOpening = 0;
    let totals = { records: 0, checksum: 0 };
    return {
      write(account) {
        if (sinceOpening++ === 0) report({ resumedAt: Date.now(), pid: process.pid });
        if (sinceOpening % RECORDS_BETWEEN_REPORTS === 0) report({ progress: RECORDS_BETWEEN_REPORTS });
        totals.records++;
        totals.checksum = (totals.checksum + digest(account)) | 0;
      },
      prepare() {
        const prepared = { part: randomUUID(), ...totals };
        totals = { records: 0, checksum: 0 };
        return prepared;
      },
    };
  },
  commit: report,
};

const env = createEnvironment();
const perSecond = env.parameters.number('rate');
runningTotals(env.fromSequence(0, env.parameters.number('size') - 1, { perSecond })).sinkTo(sink);
await env.execute();
