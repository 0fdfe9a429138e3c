// What a process that another engine has started needs to run a bundle.

export { unpackBundle } from '../bundle/bundle-file.ts';
export { loadEsbuild } from '../bundle/load-esbuild.ts';
export { serveCachedFiles } from '../cached-files/lookup.ts';
export { unpackFiles } from '../cached-files/unpack.ts';
export { engineEntries, engineFiles } from '../engine-files.ts';
export { installBundle } from '../job-folder.ts';
export { locateFailure } from '../locate-failure.ts';
export { packageFolders } from '../packages.ts';
export { environmentDefaults, tuneCompiler } from '../tuning.ts';
export { startWatchdog } from '../watched-process.ts';
