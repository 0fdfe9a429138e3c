// The installed packages that a job needs, laid out as a node_modules without links.

import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join, posix } from 'node:path';
import { packageFolders } from '@millrace/launcher/hosting';

/** By their path in the archive, files on this machine. */
export type Files = Map<string, string>;

const NOT_FOR_RUNNING = /\.(?:[cm]?ts|map|md|markdown|c|cc|cpp|h|hpp|gyp|gypi)$/i;
const LICENCE = /licen[cs]e|notice/i;

/** A package that is not installed is left out: an optional one may be for another platform. */
export function filesOfPackages(specifiers: Iterable<string>, importer: string): Files {
  const files: Files = new Map();
  /** By its place in the archive, a package's folder here. */
  const placed = new Map<string, string>();
  const wanted = Array.from(specifiers, (specifier) => ({ name: packageOf(specifier), from: importer, within: '' }));
  for (const { name, from, within } of wanted) {
    const installed = packageFolders(from).findLast((packages) => existsSync(join(packages, name, 'package.json')));
    if (installed === undefined) continue;
    const folder = realpathSync(join(installed, name));
    const inReach = placesInReach(within, name).find((place) => placed.has(place));
    if (inReach !== undefined && placed.get(inReach) === folder) continue;
    const place = posix.join(inReach === undefined ? '' : within, 'node_modules', name);
    placed.set(place, folder);
    addFolder(files, folder, place);
    wanted.push(...dependenciesOf(folder).map((name) => ({ name, from: folder, within: place })));
  }
  return files;
}

function packageOf(specifier: string): string {
  return specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
}

/** Where Node would look for `name` from the package at `within`, nearest first. */
function placesInReach(within: string, name: string): string[] {
  const outer =
    within === '' ? [] : placesInReach(within.slice(0, Math.max(0, within.lastIndexOf('/node_modules/'))), name);
  return [posix.join(within, 'node_modules', name), ...outer];
}

function dependenciesOf(folder: string): string[] {
  const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Record<string, object>;
  const names = Object.keys({
    ...manifest.dependencies,
    ...manifest.optionalDependencies,
    ...manifest.peerDependencies,
  });
  return names.filter((name) => !name.startsWith('@types/'));
}

function addFolder(files: Files, folder: string, place: string): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const [path, target] = [join(folder, entry.name), `${place}/${entry.name}`];
    if (entry.isDirectory() && entry.name !== 'node_modules') addFolder(files, path, target);
    else if (entry.isFile() && (LICENCE.test(entry.name) || !NOT_FOR_RUNNING.test(entry.name))) files.set(target, path);
  }
}
