import type { KeyRange } from '@millrace/connectors/hbase';
import { conjunctsOf, type Expression } from '../../plan/expression.ts';
import type { Scan } from '../../plan/relation.ts';
import { isInteger, isKind, isText } from '../../types/sql-type.ts';
import type { Layout } from './layout.ts';

const MIRRORED: Readonly<Record<string, string>> = { '=': '=', '<': '>', '<=': '>=', '>': '<', '>=': '<=' };
/** Against such text, the order of characters is the order of bytes. */
const PLAIN_TEXT = /^[ -~]+$/;

/** The keys to which the filter confines a scan. The filter still follows, so it may be too wide. */
export function keyRange({ filter, fields }: Scan, { key }: Layout): KeyRange {
  const id = fields.find(({ name }) => name === key?.name)?.id;
  const isKey = (side: Expression): boolean => side.kind === 'column' && side.id === id;
  let from = '';
  let to: string | undefined;

  function narrow(comparison: string, bound: Expression): void {
    if (bound.kind !== 'literal' || bound.value === null) return;
    const { type, encoding } = key!;
    const isOrdered = type.kind === 'VARCHAR' && isText(bound.type) && PLAIN_TEXT.test(bound.value as string);
    const isExact = (isInteger(type) || isKind(type, 'VARCHAR', 'VARBINARY')) && bound.type.kind === type.kind;
    if (!isOrdered && !(isExact && comparison === '=')) return;
    const bytes = encoding.write(bound.value);
    const [start, end] = [comparison === '>' ? `${bytes}\0` : bytes, comparison === '<' ? bytes : `${bytes}\0`];
    if (comparison[0] !== '<' && start > from) from = start;
    if (comparison[0] !== '>' && (to === undefined || end < to)) to = end;
  }

  for (const condition of filter ? conjunctsOf(filter) : []) {
    if (condition.kind !== 'call' || !Object.hasOwn(MIRRORED, condition.name)) continue;
    const [left, right] = condition.args;
    if (isKey(left)) narrow(condition.name, right);
    else if (isKey(right)) narrow(MIRRORED[condition.name], left);
  }
  return { from, to };
}
