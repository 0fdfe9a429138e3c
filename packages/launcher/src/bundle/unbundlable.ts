// Some packages only work from their own folder: native addons, and whatever esbuild cannot process.

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isInPackage } from '../packages.ts';
import type { Attempt } from './compile.ts';

const addonTool = /^(bindings|nan|node-addon-api|node-gyp-build.*|prebuild-install|(@mapbox\/)?node-pre-gyp)$/;
const platformBinary = /[-/](linux|darwin|win32)-(x64|arm64)/;

export function includesUnbundlablePackage({ errors, inputs }: Attempt): boolean {
  if (errors.some(({ location }) => location !== null && isInPackage(location.file))) return true;
  const folders = inputs.flatMap((file) => /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(file)?.[0] ?? []);
  return [...new Set(folders)].some(isNativePackage);
}

function isNativePackage(folder: string): boolean {
  if (existsSync(join(folder, 'binding.gyp'))) return true;
  const manifest = join(folder, 'package.json');
  if (!existsSync(manifest)) return false;
  const { dependencies, optionalDependencies } = JSON.parse(readFileSync(manifest, 'utf8')) as Record<string, object>;
  return Object.keys({ ...dependencies, ...optionalDependencies }).some(
    (name) => addonTool.test(name) || platformBinary.test(name),
  );
}
