import { squaredDistance } from '../numerics.ts';

const LEAF_POINTS = 16;

/** A leaf has the numbers of its points. No point of `low` is beyond `at` on the axis, and none of `high` before it. */
type Node = Int32Array | { readonly axis: number; readonly at: number; readonly low: Node; readonly high: Node };

/** A k-d tree. Of points that are equally near to seven digits, the first is taken. */
export class PointTree {
  private readonly points: Float64Array;
  private readonly width: number;
  private readonly root: Node;
  /** The nearest so far, in order, and their squared distances. */
  private readonly found: Int32Array;
  private readonly distances: Float64Array;

  constructor(points: Float64Array, width: number, k: number) {
    this.points = points;
    this.width = width;
    this.found = new Int32Array(k);
    this.distances = new Float64Array(k);
    this.root = this.build(Int32Array.from({ length: points.length / width }, (_, at) => at));
  }

  /** The numbers of the `k` nearest. The array is good until the next call. */
  nearest(point: Float64Array): Int32Array {
    this.found.fill(-1);
    this.distances.fill(Infinity);
    this.search(this.root, point);
    if (this.found.includes(-1)) throw new Error('The features are too large: their distances overflow');
    return this.found;
  }

  private build(members: Int32Array): Node {
    const { points, width } = this;
    const axis = members.length > LEAF_POINTS ? this.widestAxis(members) : -1;
    // No more than the first k of equal points can ever be taken.
    if (axis < 0) return members.length > LEAF_POINTS ? members.sort().subarray(0, this.found.length) : members;
    members.sort((a, b) => points[a * width + axis] - points[b * width + axis]);
    const middle = members.length >> 1;
    const at = points[members[middle] * width + axis];
    return { axis, at, low: this.build(members.subarray(0, middle)), high: this.build(members.subarray(middle)) };
  }

  /** -1 if the points are all equal. */
  private widestAxis(members: Int32Array): number {
    let [widest, greatestRange] = [-1, 0];
    for (let axis = 0; axis < this.width; axis++) {
      let [least, greatest] = [Infinity, -Infinity];
      for (let i = 0; i < members.length; i++) {
        least = Math.min(least, this.points[members[i] * this.width + axis]);
        greatest = Math.max(greatest, this.points[members[i] * this.width + axis]);
      }
      if (greatest - least > greatestRange) [widest, greatestRange] = [axis, greatest - least];
    }
    return widest;
  }

  private search(node: Node, point: Float64Array): void {
    if (node instanceof Int32Array) {
      for (let i = 0; i < node.length; i++)
        this.offer(node[i], rounded(squaredDistance(point, this.points, node[i] * this.width)));
      return;
    }
    const gap = point[node.axis] - node.at;
    this.search(gap < 0 ? node.low : node.high, point);
    if (rounded(gap * gap) <= this.distances[this.found.length - 1]) this.search(gap < 0 ? node.high : node.low, point);
  }

  private offer(member: number, distance: number): void {
    const { found, distances } = this;
    let at = found.length;
    while (at > 0 && (distance < distances[at - 1] || (distance === distances[at - 1] && member < found[at - 1]))) at--;
    if (at === found.length) return;
    found.copyWithin(at + 1, at)[at] = member;
    distances.copyWithin(at + 1, at)[at] = distance;
  }
}

/** To 24 bits, so that a scaler's rounding breaks no ties. Unlike `Math.fround`, it keeps the range of a double. */
function rounded(value: number): number {
  const spread = value * (2 ** 29 + 1);
  return spread < Infinity ? spread - (spread - value) : Infinity;
}
