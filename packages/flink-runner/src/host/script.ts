import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Failure, resolveSecretArguments } from '@millrace/core';
import type { LocatedFailure } from '@millrace/launcher';
import {
  engineFiles,
  installBundle,
  locateFailure,
  serveCachedFiles,
  unpackBundle,
  unpackFiles,
} from '@millrace/launcher/hosting';
import { digestOfLaunch } from '@millrace/runtime/hosting';
import { BUNDLE_FILE } from '../settings.ts';

/** The job's bundle, ready to be imported. */
export interface Script {
  readonly bundleUrl: string;
  /** This process's own. The JVM removes it. */
  readonly folder: string;
  /** Gives the process the job's arguments and working folder, and returns the digest of its launch. */
  readonly enter: (args: readonly string[], cwd: string | undefined) => string;
  readonly locate: (failure: Failure) => LocatedFailure;
}

export async function installScript(): Promise<Script> {
  const folder = fileURLToPath(new URL('..', engineFiles.worker));
  const bundle = unpackBundle(readFileSync(join(folder, BUNDLE_FILE), 'utf8'))!;
  const url = installBundle(bundle, join(folder, 'job'), folder);
  await unpackFiles(bundle.files ?? {}, join(folder, 'files'));
  serveCachedFiles(join(folder, 'files'));
  return {
    bundleUrl: url.href,
    folder,
    enter(args, cwd) {
      if (cwd !== undefined && existsSync(cwd)) process.chdir(cwd);
      process.argv.splice(2, Infinity, ...args);
      const launch = digestOfLaunch(url);
      process.argv.splice(2, Infinity, ...resolveSecretArguments(args));
      return launch;
    },
    locate: (failure) => locateFailure(failure, bundle, url),
  };
}
