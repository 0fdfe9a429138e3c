export { sinkOf, validateInsert } from './insert.ts';
export { validateQuery } from './query.ts';
export { scanOf } from './table.ts';
