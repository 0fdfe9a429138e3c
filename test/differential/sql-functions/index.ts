import { COMPOSITES } from './composites.ts';
import type { Group } from './group.ts';
import { MIXTURES } from './mixtures.ts';
import { NUMBERS } from './numbers.ts';
import { TEXTS } from './texts.ts';
import { TIMES } from './times.ts';

export const GROUPS: Record<string, Group> = { ...NUMBERS, ...TEXTS, ...TIMES, ...COMPOSITES, ...MIXTURES };
