// A part of dist/ is built again only when a source has changed. So `npm start` is quick the second time, and one test
// suite can start while another is using dist/.

import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { dist, replaceFile, root } from './dist.ts';

export const SOURCES = ['{src,apps,packages,scripts}/**', 'package.json', 'pnpm-lock.yaml', 'tsconfig*.json'];
const NOT_SOURCES = ['**/node_modules/**', '**/*.test.{ts,tsx}'];

export function digestOf(sources: readonly string[]): string {
  const hash = createHash('sha256');
  for (const file of globSync([...sources], { cwd: root, ignore: NOT_SOURCES }).sort()) {
    hash.update(`${file}\0`).update(readFileSync(join(root, file)));
  }
  return hash.digest('hex');
}

const stampOf = (part: string): string => join(dist, '.built', part);

export function isBuilt(part: string, digest: string): boolean {
  return existsSync(stampOf(part)) && readFileSync(stampOf(part), 'utf8') === digest;
}

export function forget(part: string): Promise<void> {
  return rm(stampOf(part), { force: true });
}

export async function unlessBuilt(part: string, digest: string, build: () => Promise<void>): Promise<void> {
  if (isBuilt(part, digest)) return;
  await forget(part);
  await build();
  await replaceFile(stampOf(part), digest);
}
