import { readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { dist, root } from './dist.ts';
import { installFlink } from './services/flink.ts';
import { runProgram } from './services/install.ts';

export const FLINK_SOURCES = ['packages/flink-runner/java/**', 'scripts/build-flink.ts', 'scripts/services/flink/**'];
const CLASSES = join(dist, 'flink-classes');

/** The Java part of every job's jar. Maven only fetches the Flink that it is compiled against. */
export async function buildFlinkClasses(): Promise<void> {
  const sources = join(root, 'packages/flink-runner/java/millrace/flink');
  const draft = `${CLASSES}.${process.pid}.tmp`;
  await runProgram('javac', [
    ...['-J-XX:TieredStopAtLevel=1', '--release', '17', '-proc:none', '-Xlint:unchecked,rawtypes', '-Werror'],
    ...['-cp', join(await installFlink(), '*'), '-d', draft],
    ...(await readdir(sources)).map((name) => join(sources, name)),
  ]);
  await removeFlinkClasses();
  await rename(draft, CLASSES);
}

export function removeFlinkClasses(): Promise<void> {
  return rm(CLASSES, { recursive: true, force: true });
}
