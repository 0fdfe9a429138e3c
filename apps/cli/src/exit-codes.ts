import { EXIT_LATE_RECORDS } from '@millrace/core';

export const exitCodes = {
  ok: 0,
  failed: 1,
  badUsage: 2,
  lateRecords: EXIT_LATE_RECORDS,
};
