import { createHash, randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { mkdir, open, rename, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { type DataStream, isStream, type StepSettings } from '@millrace/api';
import { requireOneOf, toFailure, UsageError } from '@millrace/core';
import { show } from '../features/fields.ts';
import type { Algorithm, Model, Models } from '../model.ts';
import { ALGORITHMS, requireModel } from './predictor.ts';

const FORMAT = 'millrace model';
const VERSION = 1;

interface Contents {
  readonly format?: unknown;
  readonly version?: unknown;
  readonly sha256?: unknown;
  readonly model: Model;
}

/** Writes each model of the stream in place of the one before. */
export function saveModel<M extends Model>(models: DataStream<M>, path: string): StepSettings;
/** Replaces the file in one step, so that a job that reads it never sees half a model. */
export function saveModel(model: Model, path: string): Promise<void>;
export function saveModel(model: Model | DataStream<Model>, path: string): StepSettings | Promise<void> {
  requirePath(path, 'saveModel');
  if (!isStream(model)) return write(model, path);
  const save = (one: Model): Promise<void> => write(one, path);
  return model.sinkTo(save).name('Sink: model file').setParallelism(1);
}

/** Throws unless the file holds an undamaged model of this algorithm. */
export function loadModel<A extends Algorithm>(path: string, algorithm: A): Models[A] {
  requireModelFile(path, algorithm, 'loadModel');
  const fault = (problem: string): UsageError => new UsageError(`The model file ${path} ${problem}`);
  let contents: Contents | null;
  try {
    contents = JSON.parse(readFileSync(path, 'utf8')) as Contents | null;
  } catch (error) {
    throw fault(`${error instanceof SyntaxError ? 'is damaged' : 'cannot be read'}: ${toFailure(error).message}`);
  }
  if (contents?.format !== FORMAT) throw fault('was not written by saveModel()');
  const { version, sha256, model } = contents;
  if (version !== VERSION) throw fault(`is of version ${show(version)}, and this millrace reads version ${VERSION}`);
  if (!model || sha256 !== checksumOf(model)) throw fault('is damaged: its contents do not match its checksum');
  if (model.algorithm !== algorithm) throw fault(`holds a model of ${model.algorithm}, not of ${algorithm}`);
  return model as Models[A];
}

export function requireModelFile(path: string, algorithm: Algorithm, method: string): void {
  requirePath(path, method);
  requireOneOf(algorithm, ALGORITHMS, `The algorithm, the second argument of ${method},`);
}

function requirePath(path: string, method: string): void {
  if (typeof path !== 'string' || path === '') throw new UsageError(`${method} takes a path, not ${show(path)}`);
  if (/^\w{2,}:\/\//.test(path)) throw new UsageError(`${method} takes a path on this machine, not the URL ${path}`);
}

async function write(model: Model, path: string): Promise<void> {
  const contents: Contents = { format: FORMAT, version: VERSION, sha256: checksumOf(requireModel(model)), model };
  const draft = join(dirname(path), `.${basename(path)}.${randomUUID()}.tmp`);
  await mkdir(dirname(path), { recursive: true });
  const file = await open(draft, 'wx');
  try {
    await file.writeFile(`${JSON.stringify(contents)}\n`);
    await file.sync();
    await rename(draft, path);
  } finally {
    await file.close();
    await rm(draft, { force: true });
  }
}

/** Of the value and not of the file's bytes, so that reformatting the file does no harm. */
function checksumOf(model: Model): string {
  return createHash('sha256').update(JSON.stringify(model)).digest('hex');
}
