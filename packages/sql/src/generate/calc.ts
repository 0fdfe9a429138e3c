// Projections and filters that follow each other become one generated function.

import type { DataStream } from '@millrace/api';
import { NO_WATERMARK, type Operator, type OperatorFactory } from '@millrace/core';
import { type ColumnId, type Field, isVolatile } from '../plan/expression.ts';
import { propertiesOf } from '../plan/properties.ts';
import type { Expand, Filter, Project, Relation } from '../plan/relation.ts';
import { rowToExternal } from '../values/external.ts';
import type { Row } from '../values/row.ts';
import { Code, columnCode, columnsOf, outputCode, rowCode } from './code.ts';
import { withRememberedResults } from './remembered.ts';
import { chained, type GenerateContext, operatorStep } from './rows.ts';

type Calc = Project | Filter;

export function generateCalc(last: Calc, context: GenerateContext): DataStream<Row> {
  const nodes: Calc[] = [];
  let input: Relation = last;
  for (; input.kind === 'project' || input.kind === 'filter'; input = input.inputs[0]) nodes.unshift(input);
  const { stream, fields } = context.rowsOf(input);
  const passesRowOn = keepsColumns(nodes, fields);
  if (passesRowOn && nodes.every(({ kind }) => kind === 'project')) return stream;

  const create: OperatorFactory<Row, Row> = ({ reject }, output) => {
    const code = new Code(context);
    const time = { watermark: NO_WATERMARK };
    code.watermark = `${code.bind(time)}.watermark`;
    const toExternal = rowToExternal(fields);
    const fail = code.bind((error: unknown, row: Row): void => reject(error, toExternal(row)));
    const record = code.compileFunction<Operator<Row>['record']>('calc', 'row, timestamp', () => {
      const { statements, result } = calcCode(nodes, fields, code);
      return `let result = row;
        try { ${statements.join('\n')} ${passesRowOn ? '' : `result = ${result};`} }
        catch (error) { return ${fail}(error, row); }
        ${code.bind(output.record)}(result, timestamp);`;
    });
    if (!nodes.some((node) => propertiesOf(node).usesTime)) return { record };
    return { record, watermark: (watermark) => output.watermark((time.watermark = watermark)) };
  };
  const expressions = nodes.flatMap((node) => (node.kind === 'filter' ? node.condition : node.expressions));
  if (propertiesOf(input).isUpdating && expressions.some(isVolatile))
    return withRememberedResults(input, create, context);
  const step = operatorStep(nodes.some(({ kind }) => kind === 'filter') ? 'Filter' : 'Project', create);
  // A new row shares its values with the old one, and no value is ever changed.
  return chained(stream, {
    ...step,
    work: { kind: 'operator', create: create as OperatorFactory, onlyReads: !passesRowOn },
  });
}

export function generateExpand(node: Expand, context: GenerateContext): DataStream<Row> {
  const { stream, fields } = context.rowsOf(node.inputs[0]);
  const code = new Code(context);
  const columns = columnsOf(fields, 'row');
  const fn = code.compileFunction<(row: unknown) => Row[]>('expand', 'row', () => {
    const rows = node.rows.map((row) =>
      rowCode(
        'row.op',
        row.map((value) => code.expression(value, columns)),
      ),
    );
    return `return [${rows.join(',\n')}];`;
  });
  return chained(stream, { name: 'GroupingSets', work: { kind: 'flatMap', fn }, timestamps: 'keeps' });
}

function calcCode(
  nodes: readonly Calc[],
  fields: readonly Field[],
  code: Code,
): { statements: string[]; result: string } {
  const statements: string[] = [];
  let columns = columnsOf(fields, 'row');
  for (const node of nodes) {
    if (node.kind === 'filter') {
      statements.push(`if (${code.expression(node.condition, columns)} !== true) return;`);
      continue;
    }
    const values = node.expressions.map((expression) => {
      if (expression.kind === 'column') return columnCode(expression, columns);
      const name = code.variable();
      statements.push(`const ${name} = ${code.expression(expression, columns)};`);
      return name;
    });
    columns = new Map(node.fields.map(({ id }, i) => [id, values[i]]));
  }
  return { statements, result: outputCode('row.op', nodes.at(-1)!.fields, columns) };
}

/** Whether the result has just the input's columns, in their order. */
function keepsColumns(nodes: readonly Calc[], fields: readonly Field[]): boolean {
  let positions = new Map<ColumnId, number | undefined>(fields.map(({ id }, position) => [id, position]));
  for (const node of nodes) {
    if (node.kind === 'filter') continue;
    const sources = node.expressions.map((value) => (value.kind === 'column' ? positions.get(value.id) : undefined));
    positions = new Map(node.fields.map(({ id }, i) => [id, sources[i]]));
  }
  const results = nodes.at(-1)!.fields;
  return results.length === fields.length && results.every(({ id }, position) => positions.get(id) === position);
}
