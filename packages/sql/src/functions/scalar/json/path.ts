import { patternError } from '../cached.ts';
import { isScalar, type Json, JsonNumber, parseJson } from './document.ts';

export interface Path {
  readonly isLax: boolean;
  /** Undefined if nothing is there. A path that can lead to several values gives an array of them. */
  find(document: Json): Json | undefined;
}

type One = (value: Json) => Json | undefined;
type Many = (value: Json) => Json[];
type Step = { readonly one: One } | { readonly many: Many; readonly needsContainer?: boolean };

const MODE = /^\s*(strict|lax)\s+/i;
const STEP =
  /(\.\.)(?=[^.])|\.?\[\s*(?:'([^']*)'|"([^"]*)"|\?\s*\((.*?)\)|([-\d\s,:*]+))\s*\]|(?:\.|(?<=\.\.))([^.[\s]+)/y;
const CONDITION = /^\s*(!?)@([^\s=!<>]*)\s*(?:(==|!=|<=|>=|<|>)\s*(?:'([^']*)'|("[^"]*"|\S+)))?\s*$/;

export function pathOf(written: string): Path {
  const path = written.replace(MODE, '').trim();
  const isLax = MODE.exec(written)?.[1].toLowerCase() === 'lax';
  const find = finderOf(path.startsWith('$') ? path.slice(1) : `.${path}`, isLax);
  if (!find) throw patternError('JSON path', written, 'is not valid, or has a part that is not supported');
  return { isLax, find };
}

function finderOf(path: string, isLax = false): One | undefined {
  const steps: Step[] = [];
  for (let at = 0; at < path.length;) {
    STEP.lastIndex = at;
    const parts = STEP.exec(path);
    const step = parts && stepOf(parts);
    if (!step) return undefined;
    steps.push(step);
    at += parts[0].length;
  }
  const givesArray = isLax && steps.some((step) => 'many' in step);
  return (document) => (givesArray ? (follow(steps, document) ?? []) : follow(steps, document));
}

function follow(steps: readonly Step[], document: Json): Json | undefined {
  let value: Json | undefined = document;
  for (let i = 0; i < steps.length && value !== undefined; i++) {
    const step = steps[i];
    if ('many' in step && isScalar(value) && step.needsContainer) return undefined;
    if ('many' in step) return steps.slice(i).reduce<Json[]>((found, next) => found.flatMap(allOf(next)), [value]);
    value = step.one(value);
  }
  return value;
}

function allOf(step: Step): Many {
  return 'many' in step ? step.many : (value) => [step.one(value)].filter((found) => found !== undefined);
}

function childrenOf(value: Json): Json[] {
  return isScalar(value) ? [] : [...value.values()];
}

function withDescendants(value: Json): Json[] {
  return [value, ...childrenOf(value).flatMap(withDescendants)];
}

function stepOf([, descent, single, double, filter, positions, bare]: readonly (string | undefined)[]):
  Step | undefined {
  if (descent) return { many: withDescendants };
  if ((bare ?? positions?.trim()) === '*') return { many: childrenOf };
  if (filter !== undefined) return filterOf(filter);
  if (positions !== undefined) return positionsOf(positions);
  if (bare === 'length()')
    return { one: (value) => (isScalar(value) ? null : new JsonNumber(String(childrenOf(value).length))) };
  const name = (single ?? double ?? bare)!;
  return bare?.includes('(') ? undefined : { one: (value) => (value instanceof Map ? value.get(name) : undefined) };
}

function positionsOf(written: string): Step | undefined {
  const isSlice = written.includes(':');
  const numbers = written
    .split(isSlice ? ':' : ',')
    .map((each) => (isSlice && !each.trim() ? undefined : Number(each)));
  if (numbers.some(Number.isNaN) || (isSlice && numbers.length > 2)) return undefined;
  const elementsOf = (value: Json): Json[] => (Array.isArray(value) ? value : []);
  if (isSlice) return { many: (value) => elementsOf(value).slice(numbers[0], numbers[1]) };
  if (numbers.length === 1) return { one: (value) => elementsOf(value).at(numbers[0]!) };
  return {
    many: (value) => numbers.map((index) => elementsOf(value).at(index!)).filter((found) => found !== undefined),
  };
}

function filterOf(written: string): Step | undefined {
  const alternatives = written.split('||').map((all) => all.split('&&').map(conditionOf));
  if (alternatives.flat().includes(undefined)) return undefined;
  const holds = (value: Json): boolean => alternatives.some((all) => all.every((condition) => condition!(value)));
  return { many: (value) => (Array.isArray(value) ? value : [value]).filter(holds), needsContainer: true };
}

function conditionOf(written: string): ((value: Json) => boolean) | undefined {
  const [, negation, path, operator, quoted, other] = (CONDITION.exec(written) ?? []) as (string | undefined)[];
  const find = path === undefined ? undefined : finderOf(path);
  if (!operator) return find && ((value) => (find(value) === undefined) === Boolean(negation));
  const wanted = quoted ?? parseJson(other!);
  if (!find || negation || wanted === undefined || !isScalar(wanted)) return undefined;
  const plain = (value: Json | undefined): unknown => (value instanceof JsonNumber ? Number(value.written) : value);
  return (value) => {
    const [a, b] = [plain(find(value)), plain(wanted)] as number[];
    if (a === b) return operator !== '!=' && operator.includes('=');
    return operator === '!=' || (typeof a === typeof b && operator[0] === (a < b ? '<' : '>'));
  };
}
