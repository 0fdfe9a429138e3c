import { builtinModules } from 'node:module';
import { join } from 'node:path';
import type { Plugin } from 'esbuild';

const LIBRARY_FOLDER = join('@platformatic', 'kafka', 'dist');
const WASM_FUNCTIONS = ['crc32c', 'lz4Compress', 'lz4Decompress', 'snappyCompress', 'snappyDecompress'];

/** Lets the build inline those parts of the Kafka client library that the connector names, and no others. */
export const inlineKafka: Plugin = {
  name: 'inline-kafka',
  setup(build) {
    // The library does not say so itself, and all that its index files name would be kept.
    build.onResolve({ filter: /^\./ }, ({ path, resolveDir }) =>
      resolveDir.includes(LIBRARY_FOLDER) ? { path: join(resolveDir, path), sideEffects: false } : undefined,
    );

    // Its WebAssembly is started only when it is used, since V8 then checks every use of any typed array on that thread.
    // The default entry would read it from a file beside it.
    build.onResolve({ filter: /^@platformatic\/wasm-utils$/ }, ({ path, resolveDir }) => ({
      path,
      namespace: 'on-first-use',
      pluginData: resolveDir,
    }));
    build.onLoad({ filter: /./, namespace: 'on-first-use' }, ({ path, pluginData }) => ({
      contents: WASM_FUNCTIONS.map(
        (name) => `export const ${name} = (data) => require('${path}/bundled').${name}(data);`,
      ).join('\n'),
      resolveDir: pluginData as string,
    }));

    // Its CommonJS dependencies require Node's own modules, which an ES module can only import.
    build.onResolve({ filter: new RegExp(`^(node:)?(${builtinModules.join('|')})$`) }, ({ path, kind }) =>
      kind === 'require-call' ? { path, namespace: 'builtin' } : undefined,
    );
    build.onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => ({ contents: `export * from '${path}';` }));
  },
};
