import { statSync } from 'node:fs';
import { type Duration, requireOptions, toFailure, toMilliseconds, UsageError } from '@millrace/core';
import type { Algorithm, Model, Models } from '../model.ts';
import { loadModel, requireModelFile } from './files.ts';

/** For `transform`: the model in a file, and each one that takes its place. */
export function watchModel<A extends Algorithm>(
  path: string,
  algorithm: A,
  options: { readonly every?: Duration } = {},
): WatchedModel<Models[A]> {
  requireModelFile(path, algorithm, 'watchModel');
  requireOptions(options, ['every'], 'watchModel');
  const every = toMilliseconds(options.every ?? '1s', 'every');
  if (every <= 0) throw new UsageError('every must be longer than 0');
  return new WatchedModel(path, every, () => loadModel(path, algorithm));
}

export class WatchedModel<M extends Model> {
  /** @internal In milliseconds. */
  readonly every: number;
  private readonly path: string;
  readonly load: () => M;

  constructor(path: string, every: number, load: () => M) {
    this.path = path;
    this.every = every;
    this.load = load;
  }

  /** @internal It changes when the file does. */
  version(): string {
    try {
      const { ino, size, ctimeNs } = statSync(this.path, { bigint: true });
      return `${ino} ${size} ${ctimeNs}`;
    } catch (error) {
      return toFailure(error).message;
    }
  }
}
