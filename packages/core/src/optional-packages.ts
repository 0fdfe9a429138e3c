import { createRequire } from 'node:module';
import { UsageError } from './errors.ts';

/** Loads a client library that users install themselves. The build puts a call of this in place of its import. */
export function requireOptional(specifier: string, name: string, version: string): unknown {
  const require = createRequire(import.meta.url);
  try {
    require.resolve(specifier);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'MODULE_NOT_FOUND') throw error;
    throw new UsageError(
      `This needs the package "${name}", which is not installed beside millrace. Run \`npm install ${name}@${version}\`, with --global if millrace was installed so`,
    );
  }
  return require(specifier);
}
