import { InvalidArgumentError, Option } from 'commander';
import { absolutePath } from '../values.ts';

export const flinkOption = new Option('--flink <url>', 'run it on the Flink session cluster with this REST address')
  .argParser(restAddress)
  .conflicts(['server', 'upgrade', 'allowDuplicateName', 'memoryLimit', 'saveTimeout', 'dryRun']);

/** A path, or an address in any file system that the cluster has. */
export function clusterPath(text: string): string {
  return /^[a-z][a-z\d+.-]+:\//i.test(text) ? text : absolutePath(text);
}

function restAddress(text: string): string {
  if (/^https?:\/\/[^@]+$/.test(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError('Give an address such as http://jobmanager:8081.');
}
