export * from './duration.ts';
export * from './errors.ts';
export * from './json-line.ts';
export type * from './report.ts';
export type * from './sink.ts';
export type * from './source.ts';
