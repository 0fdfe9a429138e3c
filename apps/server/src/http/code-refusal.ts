import type { CodeLocation } from '@millrace/protocol';
import { describeLocation } from '../flink/jobs.ts';
import { Refusal } from './errors.ts';

/** The fault is in the job's code. */
export class CodeRefusal extends Refusal {
  readonly location: CodeLocation | undefined;

  constructor(message: string, location: CodeLocation | undefined) {
    super(400, location ? `${describeLocation(location)}: ${message}` : message);
    this.location = location;
  }
}
