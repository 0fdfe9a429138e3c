import { readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { dist, root } from './dist.ts';
import { installFlink } from './services/flink.ts';
import { runProgram } from './services/install.ts';

/** The Java part of every job's jar. Maven only fetches the Flink that it is compiled against. */
export async function buildFlinkClasses(): Promise<void> {
  const sources = join(root, 'packages/flink-runner/java/millrace/flink');
  const [classes, draft] = [join(dist, 'flink-classes'), join(dist, `flink-classes.${process.pid}.tmp`)];
  await runProgram('javac', [
    ...['-J-XX:TieredStopAtLevel=1', '--release', '17', '-proc:none', '-Xlint:unchecked,rawtypes', '-Werror'],
    ...['-cp', join(await installFlink(), '*'), '-d', draft],
    ...(await readdir(sources)).map((name) => join(sources, name)),
  ]);
  await rm(classes, { recursive: true, force: true });
  await rename(draft, classes);
}
