import type { Properties } from './properties.ts';

/** For a node whose results are in no order of time. */
export const UNTIMED: Pick<Properties, 'roles' | 'usesTime'> = { roles: new Map(), usesTime: false };
