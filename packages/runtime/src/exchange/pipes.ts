import type { Ring } from './ring.ts';

/** Where a channel's bytes go: a ring, or a file. */
export type PipeIn = Readonly<Pick<Ring, 'write' | 'used' | 'allowance'>>;

export type PipeOut = Pick<Ring, 'read' | 'used' | 'allowance'>;
