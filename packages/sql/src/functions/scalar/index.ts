import type { Scalars } from '../overloads.ts';
import { ARITHMETIC } from './arithmetic.ts';
import { CASTS } from './casts.ts';
import { CLOCK } from './clock.ts';
import { COMPARISONS } from './comparisons.ts';
import { CONSTRUCTORS } from './constructors.ts';
import { LOGIC } from './logic.ts';

export const SCALAR_FAMILIES: readonly Scalars[] = [ARITHMETIC, CASTS, CLOCK, COMPARISONS, CONSTRUCTORS, LOGIC];
