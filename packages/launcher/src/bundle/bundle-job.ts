import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Message } from 'esbuild';
import { gatherFiles } from '../cached-files/gather.ts';
import { requireValidFiles } from '../cached-files/names.ts';
import type { Bundle, JobInput } from '../contract.ts';
import { isInPackage, packageFolders } from '../packages.ts';
import { attachSourceMap, type SourceMap } from '../source-map.ts';
import { BundleError } from './bundle-error.ts';
import { unpackBundle } from './bundle-file.ts';
import { restoreClassNames } from './class-names.ts';
import { compile, type Attempt, type Entry } from './compile.ts';
import { rewordMissingExport } from './engine-plugin.ts';
import { withoutPrelude } from './file-identity.ts';
import { includesUnbundlablePackage } from './unbundlable.ts';

/**
 * Bundles a job with its imports and cached files, unless `millrace build` has done so already. Rejects with a
 * `BundleError` if the fault is in the job.
 */
export async function bundleJob(input: JobInput): Promise<Bundle> {
  const entry = { ...entryOf(input), onRead: input.onRead };
  entry.onRead?.(entry.path);
  const built = unpackBundle(entry.source ?? readFileSync(entry.path, 'utf8'));
  if (built) return withMoreFiles(built, await gatherFiles(input, entry.path, new Map()));

  let attempt = await compile(entry);
  if (includesUnbundlablePackage(attempt)) attempt = await compile(entry, await unbundlableImports(attempt));

  const standIn = 'source' in input ? input.fileName : undefined;
  const [error] = attempt.errors;
  if (error) throw toBundleError(error, entry, standIn);
  return {
    code: attachSourceMap(restoreClassNames(attempt.code), portableSourceMap(attempt, entry, standIn)),
    files: await gatherFiles(input, entry.path, attempt.callers),
  };
}

function withMoreFiles(bundle: Bundle, more: Bundle['files']): Bundle {
  const files = { ...bundle.files, ...more };
  requireValidFiles(files);
  return { ...bundle, files };
}

function entryOf(input: JobInput): Entry {
  if ('source' in input) return { path: resolve(input.folder, basename(input.fileName)), source: input.source };
  if (!existsSync(input.file)) throw new BundleError(`Cannot find the job file ${input.file}`);
  if (statSync(input.file).isDirectory()) throw new BundleError(`${input.file} is a folder, not a job file`);
  if (input.file.endsWith('.sql')) throw new BundleError(`To run SQL, use: millrace sql -f ${input.file}`);
  return { path: realpathSync(input.file) };
}

/** Tries each imported package alone, since the one at fault may be a dependency that the job cannot import itself. */
async function unbundlableImports({ namedImports }: Attempt): Promise<Set<string>> {
  const unbundlable = new Set<string>();
  for (const [specifier, folder] of namedImports) {
    const name = specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
    if (!packageFolders(folder).some((packages) => existsSync(join(packages, name)))) continue;
    const trial = await compile({
      path: join(folder, 'millrace-trial.js'),
      source: `import(${JSON.stringify(specifier)})`,
    });
    if (includesUnbundlablePackage(trial)) unbundlable.add(specifier);
  }
  return unbundlable;
}

function toBundleError({ text, location, notes }: Message, entry: Entry, standIn?: string): BundleError {
  const suggestion = notes.find((note) => note.text.startsWith('Did you mean'));
  const message = rewordMissingExport(text) + (suggestion ? `. ${suggestion.text}` : '');
  if (!location) return new BundleError(message);
  const { line, lineText } = location;
  const path = resolve(dirname(entry.path), location.file);
  // esbuild counts columns in bytes, from 0.
  const column = Buffer.from(lineText).toString('utf8', 0, location.column).length + 1;
  const file = path === entry.path ? (standIn ?? path) : path;
  return new BundleError(message, withoutPrelude({ file, line, column, lineText }));
}

/** Names the sources so that they mean the same wherever the bundle is put, and keeps the text of the user's alone. */
function portableSourceMap(attempt: Attempt, entry: Entry, standIn?: string): SourceMap {
  const map = JSON.parse(attempt.sourceMap) as SourceMap;
  const entryUrl = pathToFileURL(entry.path).href;
  const urls = map.sources.map((source) => new URL(source, entryUrl).href);
  return {
    ...map,
    sources: urls.map((url) => (url === entryUrl && standIn ? encodeURIComponent(basename(standIn)) : url)),
    sourcesContent: urls.map((url, index) => (url !== entryUrl && isInPackage(url) ? null : map.sourcesContent[index])),
  };
}
