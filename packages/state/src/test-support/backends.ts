import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { diskBackend, heapBackend, type StateBackend } from '../index.ts';

export const BACKENDS = ['heap', 'disk'] as const;

/** Calls `use` with a function that opens backends, and closes them afterwards. */
export async function withBackends(
  use: (open: (kind: 'heap' | 'disk', cacheBytes: number) => Promise<StateBackend>, dir: string) => Promise<void>,
) {
  const dir = mkdtempSync(join(tmpdir(), 'millrace-state-'));
  const opened: StateBackend[] = [];
  try {
    await use(async (kind, cacheBytes) => {
      opened.push(kind === 'heap' ? heapBackend() : await diskBackend({ dir, isCheckpointed: true, cacheBytes }));
      return opened.at(-1)!;
    }, dir);
  } finally {
    for (const backend of opened) await backend.close();
    rmSync(dir, { recursive: true });
  }
}
