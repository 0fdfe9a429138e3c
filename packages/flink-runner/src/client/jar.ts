import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { UsageError } from '@millrace/core';
import type { Bundle } from '@millrace/launcher';
import type { FlinkSettings } from '../settings.ts';
import { ENGINE_FOLDER, payloadOf } from './payload.ts';

const PACKAGE = 'millrace/flink';
const MANIFEST = 'Manifest-Version: 1.0\r\nMain-Class: millrace.flink.Main\r\n\r\n';
/** Every process of the job unpacks the payload as it starts, which takes longer than sending it uncompressed. */
const STORED = { level: 0 } as const;

/** A job as a program for Flink. Making it needs no Java: the classes are the same for every job. */
export async function buildJar(bundle: Bundle, settings: FlinkSettings): Promise<Uint8Array> {
  const classes = join(ENGINE_FOLDER, 'flink-classes', PACKAGE);
  if (!existsSync(classes)) {
    throw new UsageError(
      'This copy of millrace was built without its Java part. In a clone of it, run `npm run build:flink`, which needs a JDK and Maven. `npm pack` then makes a package that has the part',
    );
  }
  return zipSync(
    {
      'META-INF/MANIFEST.MF': Buffer.from(MANIFEST),
      ...Object.fromEntries(
        readdirSync(classes).map((name) => [`${PACKAGE}/${name}`, readFileSync(join(classes, name))]),
      ),
      'millrace/settings.json': Buffer.from(JSON.stringify(settings)),
      'millrace/payload.zip': zipSync(await payloadOf(bundle, settings.cwd ?? process.cwd()), STORED),
    },
    STORED,
  );
}
