import { Code, type Columns, columnsOf } from '../../generate/code.ts';
import type { SqlContext } from '../../library.ts';
import type { AggregateCall } from '../../plan/aggregates.ts';
import type { Field } from '../../plan/expression.ts';
import { SqlError } from '../../sql-error.ts';
import type { Row } from '../../values/row.ts';
import type { Value } from '../../values/value.ts';
import type { Accumulation, AccumulationContext, Accumulator } from './contract.ts';
import { distinctCount, distinctly } from './distinct.ts';
import { IN_ACCUMULATOR, newBag, type Pages, releaseBag } from './pages.ts';

interface AggregateOptions {
  /** Whether `retract` will be called. Some functions then keep more. */
  readonly retracts: boolean;
}

/** Its functions change `acc` in place. Without `pages`, an accumulator holds all that it needs. */
export interface CompiledAggregates {
  readonly create: () => Accumulator;
  /** It does not look at the row's `op`. */
  readonly add: (acc: Accumulator, row: Row, pages?: Pages) => void;
  /** Undefined unless it was asked for and all the calls can. */
  readonly retract: ((acc: Accumulator, row: Row, pages?: Pages) => void) | undefined;
  /** `other` has no pages, and stays as it is. Undefined if a call goes by the order of rows, or cannot merge. */
  readonly merge: ((acc: Accumulator, other: Accumulator, pages?: Pages) => void) | undefined;
  /** One for each call. Generated code binds each, so that it is inlined. */
  readonly results: readonly ((acc: Accumulator, pages?: Pages) => Value)[];
  /** Why the results mean nothing as things stand, if that is so. Undefined if it never is. */
  readonly faultOf: ((acc: Accumulator) => string | undefined) | undefined;
  /** Frees the pages of an accumulator that is not used again. Undefined if it can have none. */
  readonly release: ((acc: Accumulator, pages: Pages) => void) | undefined;
  /** The names of the calls that cannot take a row back. */
  readonly irreversible: readonly string[];
  /** Whether an accumulator may grow with its rows. */
  readonly grows: boolean;
  /** Whether merging may change a result's last digits. */
  readonly rounds: boolean;
}

/** Call it once for each instance of an operator, so that each has code of its own. */
export function compileAggregates(
  calls: readonly AggregateCall[],
  inputFields: readonly Field[],
  { retracts }: AggregateOptions,
  context: SqlContext,
): CompiledAggregates {
  const code = new Code(context);
  const slots: string[] = [];
  const bags: string[] = [];
  let grows = false;
  function slot(initial: string, growth?: 'grows'): string {
    grows ||= growth !== undefined;
    return `s${slots.push(initial) - 1}`;
  }
  function bagSlot(): string {
    bags.push(slot(`${code.bind(newBag)}(${bags.length})`, 'grows'));
    return bags.at(-1)!;
  }

  const parts = calls.map((call) => accumulate(call, { code, retracts, slot, bagSlot }));
  const irreversible = calls.filter((_, i) => !parts[i].retract).map(({ name }) => name);
  const faults = parts.flatMap(({ fault }) =>
    fault ? `if (${fault.condition}) return ${code.bind(fault.message)};` : [],
  );
  const pages = `pages = ${code.bind(IN_ACCUMULATOR)}`;
  const columns = columnsOf(inputFields, 'row');
  const define = (isDefined: boolean, name: string, parameters: string, statements: () => string[]): string =>
    `${name}: ${isDefined ? code.function(name, parameters, () => statements().join('\n')) : 'undefined'}`;
  const taking = (method: 'add' | 'retract') => (): string[] =>
    calls.map((call, i) => rowStatements(call, parts[i], method, code, columns));

  const functions = [
    define(true, 'create', '', () => [`return { ${slots.map((initial, i) => `s${i}: ${initial}`).join(', ')} };`]),
    define(true, 'add', `acc, row, ${pages}`, taking('add')),
    define(retracts && irreversible.length === 0, 'retract', `acc, row, ${pages}`, taking('retract')),
    define(
      parts.every((part) => part.merge !== undefined),
      'merge',
      `acc, other, ${pages}`,
      () => parts.map((part) => `{ ${part.merge!()} }`),
    ),
    define(faults.length > 0, 'faultOf', 'acc', () => faults),
    define(bags.length > 0, 'release', 'acc, pages', () =>
      bags.map((bag) => `${code.bind(releaseBag)}(acc.${bag}, pages);`),
    ),
    `results: [${parts.map((part) => code.function('result', `acc, ${pages}`, () => `return ${part.result()};`)).join()}]`,
  ];
  const compiled = code.compile<CompiledAggregates>(`return { ${functions.join(',\n')} };`);
  return { ...compiled, irreversible, grows, rounds: parts.some((part) => part.rounds) };
}

function accumulate({ name, args, field, nulls, distinct }: AggregateCall, context: AccumulationContext): Accumulation {
  const fn = context.code.context.library.aggregates.get(name);
  if (!fn?.accumulate) throw new SqlError(`The plan calls ${name}, which is not defined as an aggregate function`);
  if (distinct && name === 'COUNT') return distinctCount(context);
  const accumulation = fn.accumulate({ kind: 'call', name, args, type: field.type, nulls }, context);
  return distinct && !fn.ignoresRepeats ? distinctly(accumulation, args.length, context) : accumulation;
}

function rowStatements(
  { args, filter }: AggregateCall,
  part: Accumulation,
  method: 'add' | 'retract',
  code: Code,
  columns: Columns,
): string {
  const values = args.map((arg) => code.expression(arg, columns));
  const tests = part.takesNulls ? [] : values.map((value) => `${value} !== null`);
  if (filter) tests.unshift(`${code.expression(filter, columns)} === true`);
  return `if (${tests.join(' && ') || 'true'}) { ${part[method]!(values)} }`;
}
