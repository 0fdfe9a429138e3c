import { rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { dist, root } from './dist.ts';

export async function buildDashboard(): Promise<void> {
  const { build } = await import('vite');
  const target = join(dist, 'dashboard');
  // Built aside and swapped in, so that a running server keeps its pages meanwhile.
  const draft = `${target}.tmp`;
  await build({ root: join(root, 'apps/dashboard'), logLevel: 'warn', build: { outDir: draft, emptyOutDir: true } });
  await rm(target, { recursive: true, force: true });
  await rename(draft, target);
}
