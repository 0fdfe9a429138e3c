import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Metafile } from 'esbuild';
import { root } from './dist.ts';

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;

/** The licences of the packages whose code the builds have inlined. */
export async function licenceNotices(builds: readonly Metafile[]): Promise<string> {
  const folders = builds
    .flatMap(({ outputs }) => Object.values(outputs))
    .flatMap(({ inputs }) => Object.keys(inputs))
    .flatMap((path) => PACKAGE_FOLDER.exec(path)?.[0] ?? []);
  const notices = await Promise.all([...new Set(folders)].sort().map((folder) => noticeOf(join(root, folder))));
  return notices.join('\n');
}

async function noticeOf(folder: string): Promise<string> {
  const read = (file: string): Promise<string> => readFile(join(folder, file), 'utf8');
  const { name, version } = JSON.parse(await read('package.json')) as { name: string; version: string };
  const files = (await readdir(folder)).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  if (files.length === 0) throw new Error(`The build inlines ${name}, which has no licence file`);
  return [`===== ${name} ${version} =====\n`, ...(await Promise.all(files.map(read)))].join('\n');
}
