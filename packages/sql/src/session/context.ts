import type { FunctionReference } from '../catalog/catalog.ts';
import type { Namespace } from '../catalog/namespace.ts';
import type { FunctionSignature } from '../functions/user.ts';
import type { Compiler } from './compiler.ts';

/** What one statement is carried out with. */
export interface StatementContext {
  readonly script: string;
  readonly namespace: Namespace;
  readonly compiler: Compiler;
  /** What relative paths of modules start from. */
  readonly folder: string;
  readonly signatureOf: (reference: FunctionReference) => Promise<FunctionSignature<string>>;
}
