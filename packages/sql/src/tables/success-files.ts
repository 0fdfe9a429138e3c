// The options under 'sink.partition-commit.'.

import { type Marking, quoted, readTime, ValueFault } from '@millrace/connectors/formats';
import { UsageError } from '@millrace/core';
import { joinPath } from '@millrace/files';
import { zoneOf } from '../values/time.ts';
import type { Options } from './options.ts';
import { partitionText } from './partitions.ts';

export interface Commits extends Omit<Marking, 'path'> {
  readonly usesTime: boolean;
}

export function commitsOf(options: Options): Commits | undefined {
  const [commit, extractor] = [options.within('sink.partition-commit.'), options.within('partition.time-extractor.')];
  const { partitionedBy } = options.table;
  const usesTime = commit.oneOf('trigger', ['process-time', 'partition-time']) === 'partition-time';
  const [delay, name] = [commit.duration('delay') ?? 0, commit.text('success-file.name') ?? '_SUCCESS'];
  const [zone, pattern] = [
    commit.text('watermark-time-zone') ?? 'UTC',
    extractor.text('timestamp-pattern') ?? `$${partitionedBy[0]}`,
  ];
  if (!/^[_.][^/\\]*[^/\\.]$/.test(name))
    commit.mustBe('success-file.name', 'a name that starts with _, so that it is not read as data');
  commit.refuse('policy.kind', "Only 'success-file' is", 'success-file');
  extractor.refuse('kind', "Only 'default' is", 'default');
  extractor.refuse(
    'timestamp-formatter',
    'Have the pattern give a time such as 2026-01-15 08:00:00',
    'yyyy-mm-dd hh:mm:ss',
  );
  if (commit.text('policy.kind') === undefined || partitionedBy.length === 0) return undefined;
  if (!usesTime) return { name, usesTime, isDue: (_folder, _watermark, madeAt) => madeAt + delay <= Date.now() };

  const { toInstant } = zoneOf(zone);
  // So that $day is not taken for $d.
  const names = partitionedBy.toSorted((a, b) => b.length - a.length);
  function startOf(folder: string): number {
    const text = names.reduce(
      (rest, each) => rest.replaceAll(`$${each}`, () => partitionText(joinPath(folder, name), each) ?? ''),
      pattern,
    );
    const time = readTime(text, {});
    if (!(time instanceof ValueFault)) return toInstant(time.midnight + time.sinceMidnight);
    throw new UsageError(
      `The time of the partition ${folder} is ${quoted(text)}, ${time.reason}. Set 'partition.time-extractor.timestamp-pattern'`,
    );
  }
  return { name, usesTime, isDue: (folder, watermark) => watermark > startOf(folder) + delay };
}
