import type { DataStream } from '@millrace/api';
import type { SqlContext } from '../../library.ts';
import type { Call, Field } from '../../plan/expression.ts';
import type { AsyncCalls } from '../../plan/joins.ts';
import type { Row } from '../../values/row.ts';
import type { Value } from '../../values/value.ts';
import { Code, columnsOf, outputCode } from '../code.ts';
import type { GenerateContext } from '../rows.ts';
import { type Asked, askForEach } from './ask.ts';

/** As in Flink, a call is tried three times whatever its error. */
const RETRY = { attempts: 3 };

export function generateAsyncCalls(node: AsyncCalls, context: GenerateContext): DataStream<Row> {
  const [input] = node.inputs;
  const { fields } = context.rowsOf(input);
  const what = `The function ${node.calls.map(({ expression }) => expression.name).join(' or ')}`;
  return askForEach(input, { what, retry: RETRY, open: () => caller(node, fields, context) }, context);
}

function caller({ calls, fields }: AsyncCalls, input: readonly Field[], context: SqlContext): Asked {
  const code = new Code(context);
  const ofRow = columnsOf(input, 'row');
  const columns = new Map([...ofRow, ...calls.map(({ field }, i) => [field.id, `values[${i}]`] as const)]);
  const resultsOf = code.compileFunction<Asked['resultsOf']>('callAll', 'row', () => {
    const args = calls.map(
      ({ expression }) => `[${expression.args.map((arg) => code.expression(arg, ofRow)).join(', ')}]`,
    );
    const started = calls.map(({ expression }, i) => `${code.bind(starter(expression, context))}(args[${i}])`);
    return `const args = [${args.join(', ')}];
      return Promise.all([${started.join(', ')}]).then((values) => [${outputCode('row.op', fields, columns)}]);`;
  });
  return { resultsOf };
}

/** It never throws at once, which would leave the calls before it unwatched. */
function starter(call: Call, context: SqlContext): (args: readonly Value[]) => Promise<Value> {
  const fn = context.library.scalars.get(call.name)!;
  const start = fn.implementAsync!(call, context);
  return async (args) => (fn.takesNulls || !args.includes(null) ? start(...(args as never[])) : null);
}
