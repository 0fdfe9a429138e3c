import { resolve } from 'node:path';
import type { ObjectOf, Path } from '../catalog/catalog.ts';
import { type FunctionSignature, isBuiltIn } from '../functions/user.ts';
import { parseType } from '../parse/parse.ts';
import type { CreateFunction, FunctionBody } from '../parse/statement-nodes.ts';
import { SqlError } from '../sql-error.ts';
import type { SqlType } from '../types/sql-type.ts';
import { within } from '../validate/table.ts';
import { typeOf } from '../validate/types.ts';
import type { StatementContext } from './context.ts';

import { add, type Manner } from './create.ts';

export const typeNamed = (text: string): SqlType => within(`the type '${text}'`, () => typeOf(parseType(text)));

export function typedSignature(signature: FunctionSignature<string>): FunctionSignature {
  const parameters = signature.parameters.map(({ name, type }) => ({ name, type: typeNamed(type) }));
  return { ...signature, parameters, result: typeNamed(signature.result) };
}

export function requireFreeName(name: Manner['name']): void {
  const upper = name.parts.at(-1)!.toUpperCase();
  if (isBuiltIn(upper)) throw new SqlError(`${upper} is a built-in function. Choose another name.`, name.at);
}

export async function functionOf(
  path: Path,
  { reference: text, language, at }: FunctionBody,
  context: StatementContext,
): Promise<ObjectOf<'function'>> {
  const [, module, name = 'default'] = /^([^#]+)(?:#(.+))?$/.exec(text) ?? [];
  const isScript = language === undefined || language === 'TYPESCRIPT' || language === 'JAVASCRIPT';
  if (!isScript || !/#|\.[cm]?[jt]s$/.test(text) || module === undefined) {
    throw new SqlError("Functions are written in TypeScript or JavaScript, and named as './file.ts#export'.", at);
  }
  const isPath = /^[./]/.test(module) || (!module.includes('/') && /\.[cm]?[jt]s$/.test(module));
  const reference = { module: isPath ? resolve(context.folder, module) : module, name };
  const signature = await context.signatureOf(reference).catch((error: Error) => {
    throw new SqlError(`Cannot load the function: ${error.message}`, at);
  });
  return { kind: 'function', path, reference, signature: typedSignature(signature) };
}

export async function createFunction(statement: CreateFunction, context: StatementContext): Promise<void> {
  const { name, system, temporary, body } = statement;
  requireFreeName(name);
  if (system && (!temporary || name.parts.length > 1))
    throw new SqlError('A SYSTEM function is TEMPORARY, and has a name of one part.', name.at);
  const path = system ? name.parts : context.namespace.newPath('function', name);
  add(context.namespace, await functionOf(path, body, context), statement);
}
