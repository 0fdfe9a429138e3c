// What a job needs to run a compiled plan. It leaves out the parser, which each of its threads would have to load.

export type { FunctionReference } from '../catalog/catalog.ts';
export { declareJob, exported, type Modules, printingConnector, RESULTS } from './declare.ts';
export type { ResultFormat, ScriptStep, SqlJob } from './job.ts';
