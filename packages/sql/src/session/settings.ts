import { fileURLToPath } from 'node:url';
import type { EnvironmentOptions } from '@millrace/api';
import { MAX_KEY_GROUPS, MAX_PARALLELISM, toFailure } from '@millrace/core';
import { isRemote, joinPath, resolvePath } from '@millrace/files';
import { readDuration } from '../flink-duration.ts';
import { parseSize } from '../flink-size.ts';
import type { SqlSettings } from '../settings.ts';
import { didYouMean, SqlError } from '../sql-error.ts';
import { zoneOf } from '../values/time.ts';
import { FIXED_SETTINGS, isTuning, TUNING_KEYS } from './flink-settings.ts';

type Read<T> = (text: string, what: string) => T;

function mustBe(what: string, expected: string, text: string): never {
  throw new SqlError(`${what} must be ${expected}, not '${text}'.`);
}

function oneOf<const T>(meanings: Readonly<Record<string, T>>): Read<T> {
  const known = new Map(Object.entries(meanings));
  return (text, what) =>
    known.get(text.toLowerCase()) ?? mustBe(what, [...known.keys()].map((key) => `'${key}'`).join(' or '), text);
}

const upTo =
  (most: number): Read<number> =>
  (text, what) =>
    /^[1-9]\d*$/.test(text) && Number(text) <= most
      ? Number(text)
      : mustBe(what, `a whole number from 1 to ${most}`, text);
const flag = oneOf({ true: true, false: false });
const positiveDuration: Read<number> = (text, what) => readDuration(text, what) || mustBe(what, 'more than 0', text);

const size: Read<number> = (text, what) => parseSize(text) || mustBe(what, "a size such as '512 MB'", text);

const path: Read<string> = (text, what) => {
  if (text.startsWith('file:///')) return fileURLToPath(text);
  if (text === '') mustBe(what, 'a path', text);
  try {
    const whole = resolvePath(text);
    return isRemote(text) ? whole : text;
  } catch (error) {
    throw new SqlError(`${what} cannot be used: ${toFailure(error).message}.`);
  }
};

const zone: Read<string> = (text, what) => {
  if (text === 'default') return hostZone();
  const name = text.replace(/^(?:GMT|UTC)(?=[+-]\d\d:\d\d$)/, '');
  try {
    zoneOf(name);
    return name;
  } catch {
    return mustBe(what, "a time zone such as 'Europe/Berlin', 'UTC' or 'GMT+08:00'", text);
  }
};

const hostZone = (): string => new Intl.DateTimeFormat().resolvedOptions().timeZone;

const READERS = {
  'table.local-time-zone': zone,
  'table.exec.state.ttl': readDuration,
  'table.exec.source.idle-timeout': readDuration,
  'table.exec.sink.not-null-enforcer': oneOf({ error: false, drop: true }),
  'execution.runtime-mode': oneOf({ streaming: 'streaming', batch: 'batch', automatic: 'automatic' }),
  'taskmanager.memory.managed.size': size,
  'parallelism.default': upTo(MAX_PARALLELISM),
  'pipeline.name': (text: string) => text,
  'pipeline.max-parallelism': upTo(MAX_KEY_GROUPS),
  'pipeline.operator-chaining.enabled': flag,
  'execution.buffer-timeout.interval': readDuration,
  'execution.checkpointing.interval': positiveDuration,
  'execution.checkpointing.timeout': positiveDuration,
  'execution.checkpointing.min-pause': readDuration,
  'execution.checkpointing.mode': oneOf({ exactly_once: 'exactly-once', at_least_once: 'at-least-once' }),
  'execution.checkpointing.num-retained': upTo(1000),
  'execution.checkpointing.dir': path,
  'execution.state-recovery.path': path,
  'execution.state-recovery.ignore-unclaimed-state': flag,
  'state.backend.type': oneOf({
    hashmap: 'heap',
    filesystem: 'heap',
    rocksdb: 'disk',
    forst: 'disk',
    heap: 'heap',
    disk: 'disk',
  }),
  'restart-strategy.type': oneOf({
    none: 'none',
    disable: 'none',
    off: 'none',
    'fixed-delay': 'fixed-delay',
    'exponential-delay': 'exponential',
  }),
  'restart-strategy.fixed-delay.attempts': upTo(2 ** 31 - 1),
  'restart-strategy.fixed-delay.delay': readDuration,
} satisfies Record<string, Read<unknown>>;

type Key = keyof typeof READERS;

const OLDER_KEYS = new Map<string, Key>([
  ['table.exec.resource.default-parallelism', 'parallelism.default'],
  ['pipeline.operator-chaining', 'pipeline.operator-chaining.enabled'],
  ['execution.buffer-timeout', 'execution.buffer-timeout.interval'],
  ['state.checkpoints.dir', 'execution.checkpointing.dir'],
  ['state.checkpoints.num-retained', 'execution.checkpointing.num-retained'],
  ['execution.savepoint.path', 'execution.state-recovery.path'],
  ['execution.savepoint.ignore-unclaimed-state', 'execution.state-recovery.ignore-unclaimed-state'],
  ['state.backend', 'state.backend.type'],
  ['restart-strategy', 'restart-strategy.type'],
]);

/** Those that have an effect. */
export const SETTING_KEYS = Object.keys(READERS);

/** What SET has said in one session. */
export class Settings {
  private readonly given = new Map<string, string>();

  entries(): [string, string][] {
    return [...this.given].sort(([a], [b]) => (a < b ? -1 : 1));
  }

  set(written: string, text: string): void {
    const key = knownKey(written);
    const what = `The setting '${written}'`;
    if (Object.hasOwn(READERS, key)) READERS[key as Key](text, what);
    const only = FIXED_SETTINGS.get(key);
    if (only !== undefined && text.toLowerCase() !== only)
      throw new SqlError(`${what} is supported only as '${only}'.`);
    this.given.set(key, text);
  }

  reset(key?: string): void {
    if (key === undefined) this.given.clear();
    else this.given.delete(knownKey(key));
  }

  get<K extends Key>(key: K): ReturnType<(typeof READERS)[K]> | undefined {
    const text = this.given.get(key);
    return text === undefined ? undefined : (READERS[key](text, key) as ReturnType<(typeof READERS)[K]>);
  }

  ofQueries(): SqlSettings {
    return {
      timeZone: this.get('table.local-time-zone') ?? hostZone(),
      stateTtl: this.get('table.exec.state.ttl') ?? 0,
      idleTimeout: this.get('table.exec.source.idle-timeout') ?? 0,
      dropsNulls: this.get('table.exec.sink.not-null-enforcer'),
    };
  }

  /** A job that resumes has a `folder` of its own among the checkpoints. */
  ofEnvironment(folder: string | undefined): EnvironmentOptions {
    const dir = this.get('execution.checkpointing.dir');
    const checkpoints = {
      dir: dir && folder && joinPath(dir, folder),
      interval: this.get('execution.checkpointing.interval'),
      timeout: this.get('execution.checkpointing.timeout'),
      minPause: this.get('execution.checkpointing.min-pause'),
      retain: this.get('execution.checkpointing.num-retained'),
      mode: this.get('execution.checkpointing.mode'),
    };
    const strategy = this.get('restart-strategy.type');
    const fixed = {
      attempts: this.get('restart-strategy.fixed-delay.attempts'),
      delay: this.get('restart-strategy.fixed-delay.delay'),
    };
    return {
      parallelism: this.get('parallelism.default'),
      keyGroups: this.get('pipeline.max-parallelism'),
      batchMemory: this.get('taskmanager.memory.managed.size'),
      chaining: this.get('pipeline.operator-chaining.enabled'),
      bufferTimeout: this.get('execution.buffer-timeout.interval'),
      checkpoints: Object.values(checkpoints).some((value) => value !== undefined) ? checkpoints : undefined,
      restart: strategy === 'fixed-delay' ? { strategy, ...fixed } : strategy && { strategy },
      stateBackend: this.get('state.backend.type'),
      restoreFrom: this.get('execution.state-recovery.path'),
      allowNonRestoredState: this.get('execution.state-recovery.ignore-unclaimed-state'),
    };
  }
}

function knownKey(written: string): string {
  const key = OLDER_KEYS.get(written) ?? written;
  if (Object.hasOwn(READERS, key) || FIXED_SETTINGS.has(key) || isTuning(key)) return key;
  const near = didYouMean(key, [...SETTING_KEYS, ...OLDER_KEYS.keys(), ...FIXED_SETTINGS.keys(), ...TUNING_KEYS]);
  throw new SqlError(`There is no setting '${key}'.${near.replace(/mean (.*)\?/, "mean '$1'?")}`);
}
