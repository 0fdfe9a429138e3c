import { inheritSecrets } from '@millrace/core';
import { runWorker } from '@millrace/runtime';
import { serveCachedFiles } from '../cached-files/lookup.ts';
import { loadApiEarly } from '../engine-files.ts';

runWorker((filesDir) => {
  process.setSourceMapsEnabled(true);
  inheritSecrets();
  serveCachedFiles(filesDir);
});
loadApiEarly();
