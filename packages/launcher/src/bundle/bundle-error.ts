import type { CodeLocation, LocatedFailure } from '../contract.ts';

/** The job's code cannot be read, parsed or linked. The message is the cause alone; `location` says where. */
export class BundleError extends Error {
  override readonly name = 'BundleError';
  readonly location: CodeLocation | undefined;

  constructor(message: string, location?: CodeLocation) {
    super(message);
    this.location = location;
  }

  get failure(): LocatedFailure {
    return { name: 'Error', message: this.message, location: this.location };
  }
}
