import { addTo, squaredDistance } from '../numerics.ts';

/** A later candidate must be better by more than rounding, or ties would fall differently at each parallelism. */
export const CLEARLY_LESS = 1 - 1e-9;

/** Centres, one after another in one array. */
export class Centres {
  /** The square of that to the centre that `nearest` last gave. */
  distance = 0;
  readonly values: Float64Array;

  constructor(values: Float64Array) {
    this.values = values;
  }

  nearest(point: Float64Array): number {
    const { values } = this;
    const width = point.length;
    let nearest = 0;
    let least = Infinity;
    let at = 0;
    // Four sums that do not wait for each other take little longer than one.
    for (; at + 4 * width <= values.length; at += 4 * width) {
      let a = 0;
      let b = 0;
      let c = 0;
      let d = 0;
      for (let i = 0, j = at; i < width; i++, j++) {
        const x = point[i];
        const da = x - values[j];
        const db = x - values[j + width];
        const dc = x - values[j + 2 * width];
        const dd = x - values[j + 3 * width];
        a += da * da;
        b += db * db;
        c += dc * dc;
        d += dd * dd;
      }
      if (a < least * CLEARLY_LESS) {
        least = a;
        nearest = at;
      }
      if (b < least * CLEARLY_LESS) {
        least = b;
        nearest = at + width;
      }
      if (c < least * CLEARLY_LESS) {
        least = c;
        nearest = at + 2 * width;
      }
      if (d < least * CLEARLY_LESS) {
        least = d;
        nearest = at + 3 * width;
      }
    }
    for (; at < values.length; at += width) {
      const distance = squaredDistance(point, values, at);
      if (distance < least * CLEARLY_LESS) {
        least = distance;
        nearest = at;
      }
    }
    if (least === Infinity) throw new Error('The features are too large: their distance from every centre overflows');
    this.distance = least;
    return nearest / width;
  }
}

/** The points, each given to its nearest centre. */
export interface Assignment {
  /** The sums of the points' offsets from their centres, which lose less to rounding than sums of points. */
  readonly pulls: Float64Array;
  readonly sizes: Float64Array;
  inertia: number;
}

export function noAssignment({ values }: Centres, k: number): Assignment {
  return { pulls: new Float64Array(values.length), sizes: new Float64Array(k), inertia: 0 };
}

export function assign(assignment: Assignment, centres: Centres, point: Float64Array, weight: number): void {
  const cluster = centres.nearest(point);
  const { pulls } = assignment;
  for (let i = 0, at = cluster * point.length; i < point.length; i++, at++)
    pulls[at] += weight * (point[i] - centres.values[at]);
  assignment.sizes[cluster] += weight;
  assignment.inertia += weight * centres.distance;
}

export function mergeAssignments(into: Assignment, other: Assignment): Assignment {
  addTo(into.pulls, other.pulls);
  addTo(into.sizes, other.sizes);
  into.inertia += other.inertia;
  return into;
}

/** Each centre goes to the mean of its points. One that has none stays. */
export function moveCentres(
  centres: Float64Array,
  { pulls, sizes, inertia }: Assignment,
  tolerance: number,
): { readonly next: Float64Array; readonly isDone: boolean } {
  const width = centres.length / sizes.length;
  const next = centres.map((value, at) => value + pulls[at] / (sizes[Math.floor(at / width)] || 1));
  const meanDistance = inertia / sizes.reduce((a, b) => a + b);
  return { next, isDone: squaredDistance(next, centres, 0) <= Math.max(tolerance, Number.EPSILON) * meanDistance };
}
