import {
  EmbeddedActionsParser,
  EOF,
  LLkLookaheadStrategy,
  tokenLabel,
  type ILookaheadStrategy,
  type IParserErrorMessageProvider,
  type IToken,
  type TokenType,
} from 'chevrotain';
import { SqlError } from '../sql-error.ts';
import { MAX_NESTING } from './limits.ts';
import type { Gate, Peek, Shape, Syntax } from './syntax.ts';
import { spanOf, vocabulary } from './tokens.ts';

export interface Mismatch {
  /** Of the token that does not fit; the count of tokens if they ran out. */
  readonly index: number;
  readonly expected: string;
}

export const END_OF_STATEMENT = 'the end of the statement';

function inWords(types: TokenType[]): string {
  const labels = [...new Set(types.map((type) => (type === EOF ? END_OF_STATEMENT : tokenLabel(type))))];
  return labels.length === 1 ? labels[0] : `${labels.slice(0, -1).join(', ')} or ${labels.at(-1)}`;
}

const errorMessageProvider: IParserErrorMessageProvider = {
  buildMismatchTokenMessage: ({ expected }) => inWords([expected]),
  buildNoViableAltMessage: (fault) => fault.customUserDescription ?? inWords(fault.expectedPathsPerAlt.flat(2)),
  buildEarlyExitMessage: ({ expectedIterationPaths }) => inWords(expectedIterationPaths.flat()),
  buildNotAllInputParsedMessage: () => END_OF_STATEMENT,
};

/** Works out each decision's table when it is first needed: a script needs few of them. */
function lazyLookahead(): ILookaheadStrategy {
  const eager = new LLkLookaheadStrategy();
  const lazily = <Args extends unknown[], T>(make: () => (...args: Args) => T): ((...args: Args) => T) => {
    let decide: ((...args: Args) => T) | undefined;
    return function (this: unknown, ...args) {
      return (decide ??= make()).apply(this, args);
    };
  };
  return {
    validate: (options) => eager.validate(options),
    buildLookaheadForAlternation: (options) => lazily(() => eager.buildLookaheadForAlternation(options)),
    buildLookaheadForOptional: (options) => lazily(() => eager.buildLookaheadForOptional(options)),
  };
}

/** A gate at the very start of a shape decides for the whole of it. */
function gateOf(shape: Shape): Gate | undefined {
  if (shape.form === 'gated') return shape.gate;
  if (shape.form === 'rule') return gateOf(shape.inner);
  if (shape.form === 'sequence') return gateOf(shape.parts[0].shape);
  if (shape.form !== 'choice') return undefined;
  const gates = shape.alternatives.map(gateOf);
  return gates.every((gate) => gate !== undefined) ? (peek) => gates.some((gate) => gate(peek)) : undefined;
}

type Run = () => unknown;

export class GrammarParser extends EmbeddedActionsParser {
  private readonly rulesByName = new Map<string, Run>();
  private readonly peek: Peek = (distance) => this.LA(distance);
  private nesting = 0;

  /** `validate` has Chevrotain look for ambiguities in the grammar, which is slow. */
  constructor(rules: readonly Shape[], validate = false) {
    super(vocabulary(), {
      maxLookahead: 1,
      skipValidations: !validate,
      lookaheadStrategy: lazyLookahead(),
      errorMessageProvider,
    });
    for (const rule of rules) this.compile(rule, () => 0);
    this.performSelfAnalysis();
  }

  /** `rule` is one of those given to the constructor, and must match all the tokens. */
  read<T>(rule: Syntax<T>, tokens: IToken[]): { tree: T } | Mismatch {
    this.input = tokens;
    this.nesting = 0;
    const tree = this.rulesByName.get((rule as { name: string }).name)!.call(this) as T;
    const [error] = this.errors;
    if (!error) return { tree };
    return {
      index: error.token.tokenType === EOF ? tokens.length : tokens.indexOf(error.token),
      expected: error.message,
    };
  }

  /** Chevrotain tells the steps of a rule apart by their numbers, which `count` gives out. */
  private compile(shape: Shape, count: () => number): Run {
    if (shape.form === 'gated') return this.compile(shape.inner, count);
    if (shape.form === 'sequence') return this.compileSequence(shape, count);
    const step = count();
    switch (shape.form) {
      case 'token':
        return () => this.consume(step, shape.type);
      case 'choice': {
        const DEF = shape.alternatives.map((alternative) => {
          const { DEF: ALT, GATE } = this.compileBranch(alternative, count);
          return GATE ? { ALT, GATE, IGNORE_AMBIGUITIES: true } : { ALT };
        });
        const options = { DEF, ERR_MSG: shape.label };
        return (): unknown => this.or(step, options);
      }
      case 'optional': {
        const branch = this.compileBranch(shape.inner, count);
        return () => this.option(step, branch);
      }
      case 'many': {
        const { DEF, GATE } = this.compileBranch(shape.inner, count);
        return () => {
          const results: unknown[] = [];
          this.many(step, { GATE, DEF: () => results.push(DEF()) });
          return results;
        };
      }
      case 'rule': {
        const rule = this.rulesByName.get(shape.name) ?? this.define(shape.name, shape.inner);
        return () => this.subrule(step, rule);
      }
      case 'reference':
        return () => {
          if (++this.nesting > MAX_NESTING) {
            throw new SqlError(`This is nested more than ${MAX_NESTING} levels deep.`, spanOf(this.LA(0)));
          }
          const result = this.subrule(step, this.rulesByName.get(shape.name)!);
          this.nesting--;
          return result;
        };
    }
  }

  private define(name: string, body: Shape): Run {
    let steps = 0;
    const rule = this.RULE(
      name,
      this.compile(body, () => steps++),
    );
    this.rulesByName.set(name, rule);
    return rule;
  }

  private compileBranch(shape: Shape, count: () => number): { DEF: Run; GATE?: () => boolean } {
    const gate = gateOf(shape);
    return { DEF: this.compile(shape, count), GATE: gate && (() => gate(this.peek)) };
  }

  private compileSequence({ parts, build }: Extract<Shape, { form: 'sequence' }>, count: () => number): Run {
    const runs = parts.map(({ shape }) => this.compile(shape, count));
    return () => {
      const first = this.LA(1);
      const results: unknown[] = [];
      for (let i = 0; i < runs.length; i++) {
        const result = runs[i]();
        if (parts[i].kept) results.push(result);
      }
      return this.RECORDING_PHASE ? undefined : build(...results, spanOf(first, this.LA(0)));
    };
  }
}
