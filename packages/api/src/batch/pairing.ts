import { Generator, type OperatorContext, type Output, refusePromise } from '@millrace/core';

export type PairFunction = (left: unknown, right: unknown) => unknown;

/** A join's functions, seen from the input that is stored and the one that is matched against it. */
export interface Pairing {
  /** Emits the pair's result, and tells whether the two were partners. */
  readonly meet: (probe: unknown, stored: unknown) => boolean;
  /** For a record without a partner. */
  readonly emit: (probe: unknown, stored: unknown) => void;
}

/** It is generated, so that V8 inlines the user's functions. */
export function pairing(
  { reject }: OperatorContext,
  output: Output,
  { fn, where }: { readonly fn: PairFunction; readonly where?: PairFunction },
  isLeftStored: boolean,
): Pairing {
  const generator = new Generator();
  const bind = (value: unknown): string => generator.bind(value);
  const pair = isLeftStored ? 'stored, probe' : 'probe, stored';
  const call = (user: PairFunction): string => `
    let result;
    try {
      result = ${bind(user)}(${pair});
      if (typeof result === 'object' && result instanceof Promise) ${bind(refusePromise)}(result);
    } catch (error) {
      return ${bind(reject)}(error, [${pair}]), true;
    }`;
  return generator.compile(`
    function emit(probe, stored) { ${call(fn)} ${bind(output.record)}(result, NaN); }
    function meet(probe, stored) { ${where ? `${call(where)} if (!result) return false;` : ''} emit(probe, stored); return true; }
    return { meet, emit };`);
}
