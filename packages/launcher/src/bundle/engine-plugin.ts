import { readFile } from 'node:fs/promises';
import type { Plugin } from 'esbuild';
import { engineFiles } from '../engine-files.ts';

const namespace = 'engine';

/** Leaves `millrace` external, behind a module that lists its exports: a wrong name then fails with its line. */
export const enginePlugin: Plugin = {
  name: 'engine',
  setup(build) {
    build.onResolve({ filter: /^millrace(\/|$)/ }, ({ path, namespace: importedFrom }) => {
      if (path !== 'millrace') return { errors: [{ text: `millrace has no entry "${path}"` }] };
      return importedFrom === namespace ? { path, external: true } : { path, namespace };
    });
    build.onLoad({ filter: /^/, namespace }, async () => {
      const names = JSON.parse(await readFile(engineFiles.exportNames, 'utf8')) as string[];
      return { contents: `import * as engine from 'millrace'; export const { ${names.join(', ')} } = engine;` };
    });
  },
};

export function rewordMissingExport(message: string): string {
  return message.replace(/^No matching export in "engine:millrace" for import/, 'millrace does not export');
}
