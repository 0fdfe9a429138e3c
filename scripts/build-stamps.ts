// A part of dist/ is built again only when a source has changed. So `npm start` is quick the second time, and one test
// suite can start while another is using dist/.

import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { dist, replaceFile, root } from './dist.ts';

const SOURCES = ['{src,apps,packages,scripts}/**', 'package.json', 'pnpm-lock.yaml', 'tsconfig*.json'];
const NOT_SOURCES = ['**/node_modules/**', '**/*.test.{ts,tsx}'];

export function digestOfSources(): string {
  const hash = createHash('sha256');
  for (const file of globSync(SOURCES, { cwd: root, ignore: NOT_SOURCES }).sort()) {
    hash.update(`${file}\0`).update(readFileSync(join(root, file)));
  }
  return hash.digest('hex');
}

export async function unlessBuilt(part: string, digest: string, build: () => Promise<void>): Promise<void> {
  const stamp = join(dist, '.built', part);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  await rm(stamp, { force: true });
  await build();
  await replaceFile(stamp, digest);
}
