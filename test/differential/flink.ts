import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { buildFlinkJobs } from '../../bench/flink.ts';
import { ROOT } from '../../bench/paths.ts';
import type { Result } from './scenario.ts';

/** The jobs are tiny, so the optimising compiler would cost more than it saves. */
const FLAGS = ['-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '-Xmn512m', '-Xmx3g'];

/** Starts one JVM with one cluster, which runs each scenario file that it is given. */
export function startFlink(scratch: string) {
  const { java } = buildFlinkJobs(join(import.meta.dirname, 'flink'), join(ROOT, '.cache', 'differential'), scratch);
  const [program, ...args] = java(FLAGS, 'differential.Main', {});
  const child = spawn(program, args);
  const answered = new EventEmitter();
  createInterface(child.stdout).on('line', (file) => answered.emit(file));
  const ended = Promise.all([text(child.stderr), once(child, 'close')]);
  // A write to a JVM that has died is reported through `ended`, with the reason.
  child.stdin.on('error', () => {});

  return {
    async run<Results = Result[]>(file: string): Promise<Results> {
      child.stdin.write(`${file}\n`);
      const death = ended.then(([errors]) => Promise.reject(new Error(`Flink has ended:\n${errors}`)));
      await Promise.race([once(answered, file), death]);
      const { results, failure } = JSON.parse(readFileSync(`${file}.answer`, 'utf8'));
      if (failure) throw new Error(`The job failed on Flink: ${failure}`);
      return results;
    },
    async stop() {
      child.stdin.end();
      await ended;
    },
  };
}
