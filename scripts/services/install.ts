import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';

const CACHE = join(import.meta.dirname, '..', '..', '.cache', 'services');

/** Runs a program to its end, and gives what it printed. A failure's message has all of its output. */
export async function runProgram(
  program: string,
  args: readonly string[],
  input: string | Uint8Array = '',
): Promise<string> {
  const running = promisify(execFile)(program, args, { maxBuffer: Infinity });
  // A program that ends without reading its input says why itself.
  running.child.stdin?.on('error', () => {}).end(input);
  try {
    return (await running).stdout;
  } catch (cause) {
    const { code, message, stdout } = cause as NodeJS.ErrnoException & { stdout: string };
    throw new Error(code === 'ENOENT' ? `This needs ${program} on the PATH` : message + stdout.slice(-4000), { cause });
  }
}

/** A folder in the cache of `service`, which `fill` makes once per `recipe`. It appears whole or not at all. */
export async function cachedFolder(
  service: string,
  recipe: string,
  fill: (folder: string) => Promise<unknown>,
): Promise<string> {
  const folder = join(CACHE, service, createHash('sha256').update(recipe).digest('hex').slice(0, 12));
  if (existsSync(folder)) return folder;
  await mkdir(join(CACHE, service), { recursive: true });
  const draft = await mkdtemp(`${folder}-`);
  try {
    await fill(draft);
    await rename(draft, folder);
  } catch (error) {
    await rm(draft, { recursive: true, force: true });
    // Another process may have been quicker.
    if (!existsSync(folder)) throw error;
  }
  return folder;
}

/** Puts a package of conda-forge, without those that it depends on, into a new folder. */
export async function installFromCondaForge(name: string, prefix: string): Promise<void> {
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  await runProgram('micromamba', ['create', '--yes', '--quiet', '--no-deps', ...channel, '--prefix', prefix, name]);
}

/** The folder with the jars that a pom.xml depends on. */
export async function installJars(service: string, pom: string): Promise<string> {
  const goal = 'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies';
  return cachedFolder(service, await readFile(pom, 'utf8'), (folder) =>
    runProgram('mvn', ['--batch-mode', '--quiet', '--file', pom, goal, `-DoutputDirectory=${folder}`]),
  );
}
