// Builds dist/. `tsx scripts/build.ts engine` builds that part alone; so do `dashboard` and `types`.
// The part `flink` needs Java, and is built only when it is named.

import { buildDashboard } from './build-dashboard.ts';
import { buildEngine } from './build-engine.ts';
import { buildFlinkClasses, FLINK_SOURCES, removeFlinkClasses } from './build-flink.ts';
import { digestOf, forget, isBuilt, SOURCES, unlessBuilt } from './build-stamps.ts';
import { buildTypes } from './build-types.ts';

const parts = new Map([
  ['engine', buildEngine],
  ['dashboard', buildDashboard],
  ['types', buildTypes],
  ['flink', buildFlinkClasses],
]);

const chosen = process.argv.length > 2 ? process.argv.slice(2) : [...parts.keys()].filter((name) => name !== 'flink');
const [digest, flinkDigest] = [SOURCES, FLINK_SOURCES].map(digestOf);

// Classes from other sources might not fit the engine. Without any, a job for Flink says how to build them.
if (!isBuilt('flink', flinkDigest)) await Promise.all([removeFlinkClasses(), forget('flink')]);

await Promise.all(
  chosen.map(async (name) => {
    try {
      const buildPart = parts.get(name);
      if (!buildPart) throw new Error(`The parts are ${[...parts.keys()].join(', ')}`);
      await unlessBuilt(name, name === 'flink' ? flinkDigest : digest, buildPart);
    } catch (error) {
      console.error(`Cannot build "${name}": ${(error as Error).message}`);
      process.exitCode = 1;
    }
  }),
);
