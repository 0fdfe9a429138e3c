import { cp, mkdir, mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import manifest from '../../../../package.json';
import { packageDir } from '../installed-files.ts';
import { npm } from './npm.ts';

const ALWAYS_PACKED = /^(readme|licen[cs]e)/i;

/**
 * Packs the running millrace into the project, and gives the dependency on it. The name on the npm registry is not
 * ours, and a link to this copy would work on this machine alone.
 */
export async function vendorMillrace(project: string): Promise<string> {
  const archive = `${manifest.name}-${manifest.version}.tgz`;
  const copy = await mkdtemp(join(tmpdir(), 'millrace-pack-'));
  try {
    const packed = (await readdir(packageDir)).filter(
      (name) => manifest.files.includes(name) || ALWAYS_PACKED.test(name),
    );
    for (const name of packed) await cp(join(packageDir, name), join(copy, name), { recursive: true });
    // With its scripts, npm would build it again.
    await writeFile(join(copy, 'package.json'), JSON.stringify({ ...manifest, scripts: undefined }, null, 2));
    await npm(['pack'], copy);
    await mkdir(join(project, 'vendor'), { recursive: true });
    await cp(join(copy, archive), join(project, 'vendor', archive));
    return `file:vendor/${archive}`;
  } finally {
    await rm(copy, { recursive: true, force: true });
  }
}
