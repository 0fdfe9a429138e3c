import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

/** The paths of everything under a folder, relative to it. */
function namesUnder(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort() : [];
}

export function hiddenFiles(folder: string): string[] {
  return namesUnder(folder).filter((name) => basename(name).startsWith('.') && basename(name) !== '.millrace');
}

/** The content of each committed file under a folder. */
export function committedFiles(folder: string): Record<string, string> {
  const names = namesUnder(folder).filter((name) => basename(name).startsWith('part-'));
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
}

/** The committed records of the sink that writes to this folder. */
export function committedRecords(folder: string): any[] {
  return Object.values(committedFiles(folder)).flatMap((content) => linesOf(content).map((line) => JSON.parse(line)));
}

/** The committed lines of all the sinks under a folder, each after the name of its sink. */
export function committedLines(folder: string): string[] {
  return Object.entries(committedFiles(folder)).flatMap(([name, content]) =>
    linesOf(content).map((line) => `${dirname(name)} ${line}`),
  );
}

export function linesOf(text: string): string[] {
  return text.split('\n').filter((line) => line !== '');
}

/** The first few lines that are missing, and that are doubled or unexpected. Order does not count. */
export function difference(actual: string[], expected: string[]) {
  const balance = new Map<string, number>();
  for (const line of actual) balance.set(line, (balance.get(line) ?? 0) + 1);
  for (const line of expected) balance.set(line, (balance.get(line) ?? 0) - 1);
  const where = (sign: number) => [...balance].flatMap(([line, count]) => (count * sign > 0 ? line : [])).slice(0, 8);
  return { missing: where(-1), extra: where(1) };
}
