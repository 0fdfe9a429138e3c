import { fileURLToPath } from 'node:url';
import type { Failure } from '@millrace/core';
import { withoutPrelude } from './bundle/file-identity.ts';
import type { Bundle, CodeLocation, LocatedFailure } from './contract.ts';
import { readSources } from './source-map.ts';

interface Source {
  /** As it appears in stacks. */
  readonly path: string;
  /** As users know it. */
  readonly file: string;
  /** Empty for the files of packages. */
  readonly text: string;
}

/** Takes the engine's frames out of a failure's stacks, and finds the first place in the user's own code. */
export function locateFailure(failure: Failure, bundle: Bundle, bundleUrl: URL): LocatedFailure {
  const sources = sourcesOf(bundle, bundleUrl);
  const thrown = readStack(failure.stack, sources);
  const declared = readStack(failure.declaredAt, sources);
  return {
    ...failure,
    // Node names the importer of a package that it cannot find, and the bundle's place means nothing to users.
    message: failure.message.replace(` imported from ${fileURLToPath(bundleUrl)}`, " from the job's working folder"),
    stack: thrown.stack,
    declaredAt: declared.stack,
    location: thrown.location ?? declared.location,
  };
}

function sourcesOf(bundle: Bundle, bundleUrl: URL): Source[] {
  return [...readSources(bundle.code)].flatMap(([source, text]) => {
    try {
      const path = fileURLToPath(new URL(source, bundleUrl));
      return { path, file: URL.canParse(source) ? path : decodeURIComponent(source), text };
    } catch {
      return []; // A package's own source map may name things that are not files.
    }
  });
}

function readStack(stack: string | undefined, sources: Source[]): { stack?: string; location?: CodeLocation } {
  if (stack === undefined) return {};
  const kept: string[] = [];
  let location: CodeLocation | undefined;
  for (const row of stack.split('\n')) {
    if (!/^\s+at /.test(row)) {
      kept.push(row);
      continue;
    }
    const [, place = '', line, column] = /^(.*):(\d+):(\d+)\)?$/.exec(row) ?? [];
    const source = sources.find(({ path }) => place.endsWith(path));
    if (!source) continue;
    kept.push(row.replace(source.path, () => source.file));
    if (source.text !== '') location ??= locationIn(source, Number(line), Number(column));
  }
  return { stack: kept.join('\n'), location };
}

function locationIn({ file, text }: Source, line: number, column: number): CodeLocation {
  return withoutPrelude({ file, line, column, lineText: text.split(/\r\n|[\r\n\u2028\u2029]/)[line - 1] ?? '' });
}
