import { resolveSecretArguments } from '@millrace/core';
import { readDuration } from '../flink-duration.ts';
import { parseSize } from '../flink-size.ts';
import { didYouMean, SqlError } from '../sql-error.ts';
import type { TableDefinition } from './definition.ts';

/** They are the planner's. */
const OF_EVERY_TABLE = [
  'connector',
  'property-version',
  'scan.watermark.emit.strategy',
  'scan.watermark.idle-timeout',
  'scan.watermark.alignment.group',
  'scan.watermark.alignment.max-drift',
  'scan.watermark.alignment.update-interval',
  'scan.parallelism',
  'sink.parallelism',
];
const SECRET_KEY = /password|secret|token|jaas|api-?key|user-info|keystore\.key|credential/i;
const PASSWORD_IN_URL = /(:\/\/[^/:@]*:)[^;]*@/g;
/** As in `?user=app&password=…`. */
const URL_PARAMETER = /(?<=[?&;])([\w.-]+)=[^&;]+/g;

/** A table's options as they may be shown. */
export function shownOptions(options: TableDefinition['options']): TableDefinition['options'] {
  const shown = (key: string, value: string): string =>
    SECRET_KEY.test(key) && !value.startsWith('@env:') ? '******' : shownUrl(value);
  return Object.fromEntries(Object.entries(options).map(([key, value]) => [key, shown(key, value)]));
}

function shownUrl(url: string): string {
  return url
    .replace(URL_PARAMETER, (parameter, name: string) => (SECRET_KEY.test(name) ? `${name}=******` : parameter))
    .replace(PASSWORD_IN_URL, '$1******@');
}

/** `@env:NAME` stands for a secret in the environment, which is read only where the job runs. */
export function revealed<Text extends string | undefined>(value: Text): Text {
  return value?.startsWith('@env:') ? (resolveSecretArguments([value])[0] as Text) : value;
}

/** Reads a table's options. Those that nobody has asked for by `refuseUnknown` are unknown. */
export class Options {
  readonly table: TableDefinition;
  readonly prefix: string;
  private readonly known: Set<string>;

  constructor(table: TableDefinition, prefix = '', known = new Set(OF_EVERY_TABLE)) {
    this.table = table;
    this.prefix = prefix;
    this.known = known;
  }

  within(prefix: string): Options {
    return new Options(this.table, this.prefix + prefix, this.known);
  }

  /** The keys that are given. */
  keys(): string[] {
    const own = Object.keys(this.table.options).filter((key) => key.startsWith(this.prefix));
    return own.map((key) => key.slice(this.prefix.length));
  }

  text(key: string): string | undefined {
    this.known.add(this.prefix + key);
    return Object.hasOwn(this.table.options, this.prefix + key) ? this.table.options[this.prefix + key] : undefined;
  }

  required(key: string): string {
    return this.text(key) ?? this.lacks(key);
  }

  /** Parted by semicolons. */
  list(key: string): string[] | undefined {
    const items = this.text(key)?.split(';');
    return items?.map((item) => item.trim()).filter(Boolean);
  }

  oneOf<const Choice extends string>(key: string, choices: readonly Choice[]): Choice | undefined {
    const text = this.text(key);
    const choice = choices.find((each) => each.toLowerCase() === text?.toLowerCase());
    return text === undefined
      ? undefined
      : (choice ?? this.mustBe(key, choices.map((each) => `'${each}'`).join(' or ')));
  }

  flag(key: string, usual = false): boolean {
    return (this.oneOf(key, ['true', 'false']) ?? String(usual)) === 'true';
  }

  count(key: string, least = 0): number | undefined {
    const text = this.text(key);
    if (text === undefined) return undefined;
    return /^-?\d+$/.test(text) && Number(text) >= least
      ? Number(text)
      : this.mustBe(key, `a whole number from ${least} up`);
  }

  /** In milliseconds. */
  duration(key: string): number | undefined {
    const text = this.text(key);
    return text === undefined ? undefined : readDuration(text, this.describe(key));
  }

  /** In bytes. */
  size(key: string): number | undefined {
    const text = this.text(key);
    if (text === undefined) return undefined;
    return parseSize(text) ?? this.mustBe(key, "a size such as '128 MB'");
  }

  /** A regular expression that must match the whole of a name. */
  pattern(key: string): RegExp | undefined {
    const text = this.text(key);
    try {
      return text === undefined ? undefined : new RegExp(`^(?:${new RegExp(text).source})$`);
    } catch {
      return this.mustBe(key, 'a regular expression');
    }
  }

  /** For Flink's options that only tune how it works. */
  ignore(...keys: string[]): void {
    for (const key of keys) this.text(key);
  }

  /** For one of Flink's that would change the result, unless it has the value that changes nothing. */
  refuse(key: string, advice: string, harmless?: string): void {
    const text = this.text(key);
    if (text !== undefined && text.toLowerCase() !== harmless) this.fail(key, `is not supported. ${advice}`);
  }

  lacks(key: string): never {
    const near = didYouMean(this.prefix + key, this.unknown()).replace(
      /Did you mean (.*)\?/,
      "Is '$1' meant to be it?",
    );
    this.failTable(`needs the option '${this.prefix}${key}'.${near}`);
  }

  mustBe(key: string, expected: string): never {
    this.fail(key, `must be ${expected}, not '${shownOptions(this.table.options)[this.prefix + key]}'`);
  }

  fail(key: string, fault: string): never {
    throw new SqlError(`${this.describe(key)} ${fault}`);
  }

  failTable(fault: string): never {
    throw new SqlError(`The table ${this.table.name} ${fault}`);
  }

  refuseUnknown(): void {
    const [key] = this.unknown();
    if (key === undefined) return;
    const { connector } = this.table.options;
    const near = didYouMean(key, this.known).replace(/mean (.*)\?/, "mean '$1'?");
    this.failTable(`has the option '${key}', which the connector ${connector} does not know.${near}`);
  }

  private describe(key: string): string {
    return `The option '${this.prefix}${key}' of the table ${this.table.name}`;
  }

  private unknown(): string[] {
    return Object.keys(this.table.options).filter((key) => !this.known.has(key));
  }
}
