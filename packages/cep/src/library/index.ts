// For SQL, which adds a pattern's step itself.

import type { Pattern } from '../pattern/pattern.ts';
import type { NoSteps, StepType } from '../pattern/types.ts';

export type { Skip } from '../nfa/skipping.ts';
export type { AnyOptions } from '../options.ts';
export { pattern } from '../pattern/pattern.ts';
export { patternStep } from '../step.ts';

/** One whose steps are not known to the compiler. */
export type AnyPattern = Pattern<unknown, Record<string, StepType>, NoSteps>;
