export type { Dialect, Parameter } from './dialect.ts';
export { fromLibrary } from './errors.ts';
export { textParser } from './from-text.ts';
export { type DatabaseOptions, type Server, toServer } from './server.ts';
export { Session, withSession } from './session.ts';
export * from './table.ts';
