// A compiled plan as JSON, which checkpoints keep. Tables' options may hold passwords, so they stay out of it.

import { createHash } from 'node:crypto';
import { reserveId } from '../plan/expression.ts';
import type { Sink } from '../plan/relation.ts';
import type { SqlSettings } from '../settings.ts';
import { SqlError } from '../sql-error.ts';
import type { TableDefinition } from '../tables/definition.ts';

/** A change to a node that this code would misread in an older plan needs a new version, and a way to read the old. */
const VERSION = 1;

export interface CompiledPlan {
  readonly sinks: readonly Sink[];
  readonly settings: SqlSettings;
}

export interface PlanText {
  readonly text: string;
  /** By the digests that stand for them in the text. */
  readonly options: Readonly<Record<string, TableDefinition['options']>>;
}

export const digestOf = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 32);

type Part =
  { $number?: string; $bigint?: string; id?: unknown; partitionedBy?: unknown; options?: unknown } | null | undefined;

const isTable = (part: Part): boolean => part?.partitionedBy !== undefined && part.options !== undefined;

export function writePlan(plan: CompiledPlan): PlanText {
  const options: Record<string, TableDefinition['options']> = {};
  const text = JSON.stringify({ version: VERSION, ...plan }, (key, value: unknown) => {
    if (key === 'at') return undefined;
    if (typeof value === 'bigint') return { $bigint: String(value) };
    if (Object.is(value, -0)) return { $number: '-0' };
    if (typeof value === 'number' && !Number.isFinite(value)) return { $number: String(value) };
    if (!isTable(value as Part)) return value;
    const table = value as TableDefinition;
    const digest = digestOf(table.options);
    options[digest] = table.options;
    return { ...table, options: digest };
  });
  return { text, options };
}

export function readPlan({ text, options }: PlanText): CompiledPlan & { readonly tables: readonly TableDefinition[] } {
  const tables: TableDefinition[] = [];
  const plan = JSON.parse(text, (_, part: Part) => {
    if (part?.$bigint !== undefined) return BigInt(part.$bigint);
    if (part?.$number !== undefined) return Number(part.$number);
    if (typeof part?.id === 'number') reserveId(part.id);
    if (isTable(part))
      tables.push(Object.assign(part as TableDefinition, { options: options[part!.options as string] }));
    return part;
  }) as CompiledPlan & { version: number };
  if (plan.version !== VERSION)
    throw new SqlError(`The stored plan has version ${plan.version}, and this millrace reads ${VERSION}.`);
  return { ...plan, tables };
}
