import type { StateBackend } from '../store.ts';

export async function diskBackend(options: { dir: string; isCheckpointed: boolean }): Promise<StateBackend> {
  throw new Error(`The disk backend cannot open ${options.dir} yet`);
}
