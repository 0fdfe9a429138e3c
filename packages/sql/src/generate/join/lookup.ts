import { setMaxListeners } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import type { DataStream } from '@millrace/api';
import { columnsIn, type Field, hasField } from '../../plan/expression.ts';
import type { LookupJoin, LookupRetry } from '../../plan/joins.ts';
import type { Lookup } from '../../tables/connector.ts';
import type { Row } from '../../values/row.ts';
import { type Asked, askForEach } from '../async/ask.ts';
import { Code, columnsOf, outputCode } from '../code.ts';
import type { GenerateContext } from '../rows.ts';
import { nullColumns } from './pairs.ts';

export function generateLookupJoin(node: LookupJoin, context: GenerateContext): DataStream<Row> {
  const [input] = node.inputs;
  const { fields } = context.rowsOf(input);
  const open = (): Asked => openLookup(node, fields, context);
  const pauses = node.retry && node.retry.delay * node.retry.retries;
  return askForEach(input, { what: `The lookup in ${node.table.name}`, open, pauses }, context);
}

function openLookup(node: LookupJoin, input: readonly Field[], context: GenerateContext): Asked {
  const { table, key, condition, fields } = node;
  const calls = node.calls.filter(({ field }) => hasField(fields, field));
  const used = [condition, ...calls.map(({ expression }) => expression)].flatMap(columnsIn);
  const wanted = node.stored.filter((field) => hasField(used, field));
  const names = key.map(({ name }) => name);
  const opened = context.library.connectorOf(table).openLookup!(table, names, wanted, context);
  const lookup = node.retry ? retrying(opened, node.retry) : opened;

  const code = new Code(context);
  const ofRow = columnsOf(input, 'row');
  const columns = new Map([...ofRow, ...wanted.map(({ id }, i) => [id, `values[${i}]`] as const)]);
  const pairs = code.function('pairs', 'row, found', () => {
    const computed = calls.map(({ field, expression }) => [field.id, code.expression(expression, columns)] as const);
    const alone = outputCode('row.op', fields, new Map([...nullColumns(fields), ...ofRow]));
    return `const results = [];
      for (const values of found) {
        if (${code.expression(condition, columns)} === true)
          results.push(${outputCode('row.op', fields, new Map([...ofRow, ...computed]))});
      }
      ${node.isOuter ? `if (results.length === 0) results.push(${alone});` : ''}
      return results;`;
  });
  const lookUp = code.function('lookUp', 'row', () => {
    return `const key = [${key.map(({ value }) => code.expression(value, ofRow)).join(', ')}];
      const found = key.includes(null) ? [] : ${code.bind(lookup)}.find(key);
      return Array.isArray(found) ? pairs(row, found) : found.then((found) => pairs(row, found));`;
  });
  return { resultsOf: code.compile(`${pairs}\nreturn ${lookUp}`), close: () => lookup.close?.() };
}

function retrying(lookup: Lookup, { delay, retries }: LookupRetry): Lookup {
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  return {
    async find(key) {
      for (let left = retries; ; left--) {
        const found = await lookup.find(key);
        if (found.length > 0 || left === 0) return found;
        await setTimeout(delay, undefined, { signal: closing.signal });
      }
    },
    close() {
      closing.abort();
      return lookup.close?.();
    },
  };
}
