// What a read-only token gets of a reply or a live message. Fields are known by name, wherever they are, so that a new
// route that carries a failure or a warning is covered as it is written.

const HIDDEN = '(hidden from a read-only token)';

type Rule = (value: unknown) => unknown;

const hideText = (value: unknown): unknown => (typeof value === 'string' ? HIDDEN : withoutData(value));
const hideEach = (value: unknown): unknown => (Array.isArray(value) ? value.map(hideText) : hideText(value));
const hideValues = (value: unknown): unknown =>
  Array.isArray(value) ? value.map((named: object) => ({ ...named, value: HIDDEN })) : withoutData(value);
const omit = (): undefined => undefined;

const RULES = new Map([
  ...fields(['message', 'stacktrace', 'stack-trace', 'failure', 'failure_message'], hideText),
  ...fields(['warnings', 'args'], hideEach),
  ...fields(['accumulators', 'user-accumulators', 'user-task-accumulators'], hideValues),
  ...fields(['record', 'position', 'stack', 'hint', 'lineText', 'excerpts', 'data'], omit),
  // A Flink cluster fills these.
  ...fields(['serialized-throwable'], omit),
  ...fields(['user-config', 'accumulator-results'], () => ({})),
]);

/** A copy of plain data, less all that may quote a record, a key, state, an argument or source text. */
export function withoutData<T>(value: T): T {
  if (Array.isArray(value)) return value.map(withoutData) as T;
  if (typeof value !== 'object' || value === null) return value;
  // What the engine writes about a job comes with a remedy, and keeps what it quotes under `data`.
  const ruleFor = (name: string): Rule | undefined =>
    name === 'message' && 'remedy' in value ? undefined : RULES.get(name);
  const entries = Object.entries(value).map(([name, field]) => [name, (ruleFor(name) ?? withoutData)(field)]);
  return Object.fromEntries(entries) as T;
}

function fields(names: readonly string[], rule: Rule): [string, Rule][] {
  return names.map((name) => [name, rule]);
}
