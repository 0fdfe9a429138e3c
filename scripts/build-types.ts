import { apiEntries, dist, root } from './dist.ts';

export async function buildTypes(): Promise<void> {
  const { build } = await import('tsdown');
  await build({
    cwd: root,
    config: false,
    entry: apiEntries,
    outDir: dist,
    clean: false,
    fixedExtension: false,
    // Otherwise a workspace package that is first reached through its link passes for a library, and is left out.
    dts: { emitDtsOnly: true, eager: true },
    checks: { pluginTimings: false },
    logLevel: 'warn',
  });
}
