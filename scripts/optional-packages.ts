// The manifest's peer dependencies are client libraries that only some jobs need. Node's own error for a missing one
// names no remedy, and for a static import no code of ours could catch it. So each is imported through a stand-in.

import type { Plugin } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };
import { root } from './dist.ts';

const namespace = 'optional';
const names = Object.keys(manifest.peerDependencies);
const tested: Record<string, string> = manifest.devDependencies;

export const optionalPackages: Plugin = {
  name: 'optional-packages',
  setup(build) {
    build.onResolve({ filter: new RegExp(`^(${names.join('|')})(/|$)`) }, ({ path }) => ({ path, namespace }));
    build.onLoad({ filter: /^/, namespace }, async ({ path }) => {
      const name = names.find((name) => `${path}/`.startsWith(`${name}/`))!;
      const version = tested[name].replace(/^\^(\d+).*/, '$1');
      const exported = Object.keys((await import(path)) as object).filter((key) => /^(?!default$)[a-z]\w*$/i.test(key));
      return {
        resolveDir: root,
        contents: `import { requireOptional } from './packages/core/src/optional-packages.ts';
          const library = requireOptional(...${JSON.stringify([path, name, version])});
          export default library;
          ${exported.map((key, i) => `const $${i} = /* @__PURE__ */ (() => library.${key})(); export { $${i} as ${key} };`).join('\n')}`,
      };
    });
  },
};

/** What the stand-ins among a built file's inputs load. */
export function optionalImportsOf(inputs: readonly string[]): string[] {
  return inputs.flatMap((input) => (input.startsWith(`${namespace}:`) ? input.slice(namespace.length + 1) : []));
}
