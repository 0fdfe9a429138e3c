import { Readable } from 'node:stream';
import { cannotRunOnFlink } from '../planner/refusals.ts';

/** The real one is the watchdog's, and a job that read it would wait for ever. */
export function refuseStandardInput(): void {
  const value = Readable.from([]).on('newListener', () => {
    throw cannotRunOnFlink('Reading process.stdin', 'a job there has no standard input');
  });
  Object.defineProperty(process, 'stdin', { value });
}
