// Jobs always run on the built engine, also when this package runs from its source, as it does in unit tests.
const dist = new URL(import.meta.url.endsWith('.ts') ? '../../../dist/' : './', import.meta.url);

export const engineFiles = {
  api: new URL('index.js', dist),
  /** What `api` exports, which is quicker to read than to load. */
  exportNames: new URL('index.exports.json', dist),
  jobProcess: new URL('job-process.js', dist),
  worker: new URL('job-worker.js', dist),
  watchdog: new URL('job-watchdog.js', dist),
};
