import type { DataStream } from '@millrace/api';
import { requireCount, requireOptions, UsageError } from '@millrace/core';
import { untilDone } from '../dataflow/pass.ts';
import type { Encoding } from '../features/encoding.ts';
import { prepare } from '../features/prepare.ts';
import type { Recipe } from '../features/recipe.ts';
import { rowPass } from '../features/row-pass.ts';
import type { Survey } from '../features/survey.ts';
import type { KMeansModel } from '../model.ts';
import { MAX_ROUNDS, requireAmount, requireSeed } from '../options.ts';
import { assign, type Assignment, Centres, mergeAssignments, moveCentres, noAssignment } from './lloyd.ts';
import { withSample } from './sample.ts';
import { firstCentres } from './seeding.ts';

const MAX_CLUSTERS = 4096;

export interface KMeansOptions {
  readonly k: number;
  /** Default 300. */
  readonly maxRounds?: number;
  /** It ends when the centres' squared moves add up to this share of a record's mean squared distance. Default 1e-4. */
  readonly tolerance?: number;
  /** Default 0. */
  readonly seed?: number;
  /** Where to start, in terms of the features. */
  readonly initialCentres?: readonly (readonly number[])[];
}

type KMeansSpec = KMeansOptions & Required<Omit<KMeansOptions, 'initialCentres'>>;

interface Training {
  readonly encoding: Encoding;
  readonly count: number;
  readonly next: Float64Array;
  readonly isDone: boolean;
  /** The centres of the last round, with what it found for them. */
  readonly measured?: Pick<Assignment, 'sizes' | 'inertia'> & { readonly centres: Float64Array };
}

export function kMeansSpec(options: KMeansOptions): KMeansSpec {
  requireOptions(options, ['k', 'maxRounds', 'tolerance', 'seed', 'initialCentres'], 'kMeans');
  const { k, maxRounds = 300, tolerance = 1e-4, initialCentres: centres } = options;
  requireCount(k, 'k', MAX_CLUSTERS);
  const isPoint = (centre: unknown): boolean => Array.isArray(centre) && centre.every(Number.isFinite);
  if (centres !== undefined && !(Array.isArray(centres) && centres.length === k && centres.every(isPoint)))
    throw new UsageError(`initialCentres must be ${k} arrays of finite numbers`);
  return {
    ...{ k, initialCentres: centres, seed: requireSeed(options.seed) },
    maxRounds: requireCount(maxRounds, 'maxRounds', MAX_ROUNDS),
    tolerance: requireAmount(tolerance, 'tolerance'),
  };
}

export function fitKMeans<T>(records: DataStream<T>, recipe: Recipe, spec: KMeansSpec): DataStream<KMeansModel> {
  const { k, seed, initialCentres, maxRounds, tolerance } = spec;
  const prepared = prepare(records, recipe);
  const first = initialCentres
    ? prepared.surveyed.map((survey) => startAt(flatten(initialCentres, survey), survey)).name('First centres')
    : withSample(prepared, spec, (sample, survey) => startAt(firstCentres(sample, k, seed), survey));
  const last = untilDone(first, maxRounds, (current) =>
    rowPass<Training, Assignment, Training>(prepared.blocks, current, {
      name: 'kMeans',
      start({ next }) {
        const centres = new Centres(next);
        const assignment = noAssignment(centres, k);
        return { add: (point) => assign(assignment, centres, point, 1), total: () => assignment };
      },
      merge: mergeAssignments,
      conclude: (assignment, training) => ({
        ...training,
        ...moveCentres(training.next, assignment, tolerance),
        measured: { centres: training.next, sizes: assignment.sizes, inertia: assignment.inertia },
      }),
    }),
  );
  return last.map(modelOf).name('Model');
}

function startAt(next: Float64Array, { encoding, count }: Survey): Training {
  return { encoding, count, next, isDone: false };
}

function flatten(centres: readonly (readonly number[])[], { encoding: { names } }: Survey): Float64Array {
  if (centres.every(({ length }) => length === names.length)) return Float64Array.from(centres.flat());
  throw new UsageError(`Each of initialCentres must have ${names.length} numbers, one for each feature`);
}

function modelOf({ encoding, count, measured }: Training): KMeansModel {
  const { centres, sizes, inertia } = measured!;
  const width = encoding.names.length;
  return {
    ...{ algorithm: 'kMeans', encoding, count, inertia, sizes: [...sizes] },
    centres: Array.from(sizes, (_, at) => [...centres.subarray(at * width, (at + 1) * width)]),
  };
}
