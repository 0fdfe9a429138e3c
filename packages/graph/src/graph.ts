import { inspect } from 'node:util';
import { type DataStream, isStream } from '@millrace/api';
import { keysEqual, requireOneOf, UsageError } from '@millrace/core';
import type { Edge, Vertex } from './elements.ts';
import { runProgram, type VertexProgram } from './vertex-program.ts';

export interface Triplet<Id, V, E> {
  readonly from: Vertex<Id, V>;
  readonly to: Vertex<Id, V>;
  readonly value: E;
}

/** The vertex at the other end of an edge, and that edge's value. */
export interface Neighbour<Id, V, E> extends Vertex<Id, V> {
  readonly edge: E;
}

type GivenEdge<Id, E> = Omit<Edge<Id, E>, 'value'> & { readonly value?: E };

/** A directed graph, which may have several edges between two vertices. With no `vertices`, the edges' ends are they. */
export function graphOf<Id, E = undefined, V = undefined>(
  edges: DataStream<GivenEdge<Id, E>>,
  vertices?: DataStream<Vertex<Id, V>>,
): Graph<Id, V, E> {
  if (!isStream(edges) || !(vertices === undefined || isStream(vertices)))
    throw new UsageError('graphOf takes a stream of { from, to, value }, and perhaps one of { id, value }');
  const checked = edges.map(toEdge<Id, E>).name('edges');
  return new Graph(checked, () => {
    const ends = checked.flatMap(({ from, to }) => [from, to]).distinct();
    if (!vertices) return ends.map((id) => ({ id, value: undefined as V }));
    return vertices
      .groupBy('id')
      .coGroup(
        ends.groupBy((id) => id),
        (given, _, id) => [onlyVertex(given, id)],
      )
      .name('vertices');
  });
}

function toEdge<Id, E>({ from, to, value }: GivenEdge<Id, E>): Edge<Id, E> {
  if (from === undefined || to === undefined) throw new TypeError('An edge needs the fields "from" and "to"');
  return { from, to, value: value as E };
}

function onlyVertex<V>([vertex, another]: Iterable<V>, id: unknown): V {
  if (vertex === undefined) throw new Error(`An edge ends at ${inspect(id)}, which is not among the vertices`);
  if (another !== undefined) throw new Error(`Two vertices have the id ${inspect(id)}`);
  return vertex;
}

export class Graph<Id, V, E> {
  readonly edges: DataStream<Edge<Id, E>>;
  readonly #declareVertices: () => DataStream<Vertex<Id, V>>;
  #vertices: DataStream<Vertex<Id, V>> | undefined;

  /** The vertices' steps are declared only if something uses them. */
  constructor(edges: DataStream<Edge<Id, E>>, declareVertices: () => DataStream<Vertex<Id, V>>) {
    this.edges = edges;
    this.#declareVertices = declareVertices;
  }

  get vertices(): DataStream<Vertex<Id, V>> {
    return (this.#vertices ??= this.#declareVertices());
  }

  mapVertices<R>(valueOf: (vertex: Vertex<Id, V>) => R): Graph<Id, R, E> {
    return new Graph(this.edges, () => this.vertices.map((vertex) => ({ id: vertex.id, value: valueOf(vertex) })));
  }

  mapEdges<R>(valueOf: (edge: Edge<Id, E>) => R): Graph<Id, V, R> {
    return this.#withEdges(this.edges.map((edge) => ({ from: edge.from, to: edge.to, value: valueOf(edge) })));
  }

  /** New values from other records. A vertex gets all that have its id, which may be none. */
  joinVertices<T extends { readonly id: Id }, R>(
    records: DataStream<T>,
    valueOf: (vertex: Vertex<Id, V>, records: T[]) => R,
  ): Graph<Id, R, E> {
    const byId = records.groupBy((record): Id => record.id);
    const joined = this.vertices
      .groupBy('id')
      .coGroup(byId, ([vertex], own) => (vertex ? [{ id: vertex.id, value: valueOf(vertex, [...own]) }] : []));
    return new Graph(this.edges, () => joined);
  }

  /** The edges of a vertex go with it. */
  filterVertices(keep: (vertex: Vertex<Id, V>) => unknown): Graph<Id, V, E> {
    const kept = this.vertices.filter(keep);
    const within = (edges: typeof this.edges, end: 'from' | 'to'): typeof this.edges =>
      edges.groupBy(end).join(kept.groupBy('id'), (edge) => edge);
    return new Graph(within(within(this.edges, 'from'), 'to'), () => kept);
  }

  filterEdges(keep: (edge: Edge<Id, E>) => unknown): Graph<Id, V, E> {
    return this.#withEdges(this.edges.filter(keep));
  }

  reverse(): Graph<Id, V, E> {
    return this.#withEdges(this.edges.map(reversed<Id, E>));
  }

  /** Each edge, and its reverse. */
  undirected(): Graph<Id, V, E> {
    return this.#withEdges(this.edges.flatMap((edge) => [reversed(edge), edge]));
  }

  /** Without edges from a vertex to itself, and with at most one from any vertex to another. */
  simple(): Graph<Id, V, E> {
    const between = this.edges.filter(({ from, to }) => !keysEqual(from, to));
    return this.#withEdges(between.distinct(({ from, to }) => [from, to]));
  }

  /** All the edges of both. A vertex that both have gets the value that `merge` gives. */
  union(other: Graph<Id, V, E>, merge: (mine: V, theirs: V) => V = (mine) => mine): Graph<Id, V, E> {
    return new Graph(this.edges.union(other.edges), () =>
      this.vertices
        .groupBy('id')
        .join(
          other.vertices.groupBy('id'),
          (mine, theirs) =>
            mine && theirs ? { id: mine.id, value: merge(mine.value, theirs.value) } : (mine ?? theirs!),
          { outer: 'full' },
        ),
    );
  }

  degrees(): DataStream<{ id: Id; in: number; out: number }> {
    const ends = this.edges.flatMap(({ from, to }) => [
      { id: from, in: 0, out: 1 },
      { id: to, in: 1, out: 0 },
    ]);
    return this.vertices
      .map(({ id }) => ({ id, in: 0, out: 0 }))
      .union(ends)
      .groupBy('id')
      .reduce((a, b) => ({ id: a.id, in: a.in + b.in, out: a.out + b.out }));
  }

  /** Each edge with the vertices at its ends. */
  triplets(): DataStream<Triplet<Id, V, E>> {
    return this.edges
      .groupBy('from')
      .join(this.vertices.groupBy('id'), ({ to, value }, from) => ({ from, to, value }))
      .groupBy('to')
      .join(this.vertices.groupBy('id'), ({ from, value }, to) => ({ from, to, value }));
  }

  /** Calls `fn` for each vertex, with a neighbour for each of its edges in that direction. They come in one pass. */
  neighbourhoods<R>(
    direction: 'out' | 'in' | 'all',
    fn: (vertex: Vertex<Id, V>, neighbours: Iterable<Neighbour<Id, V, E>>) => Iterable<R>,
  ): DataStream<R> {
    requireOneOf(direction, ['out', 'in', 'all'], "A neighbourhood's direction");
    const { edges } = direction === 'out' ? this : direction === 'in' ? this.reverse() : this.undirected();
    const ends = edges.groupBy('to').join(this.vertices.groupBy('id'), ({ from, value: edge }, { id, value }) => ({
      of: from,
      neighbour: { id, value, edge },
    }));
    return this.vertices.groupBy('id').coGroup(ends.groupBy('of'), ([vertex], own) => fn(vertex, neighboursIn(own)));
  }

  /** Runs a program on every vertex, in rounds, until none changes. */
  iterateVertices<Message>(program: VertexProgram<Id, V, E, Message>): Graph<Id, V, E> {
    const vertices = runProgram(this.vertices, this.edges, program);
    return new Graph(this.edges, () => vertices);
  }

  #withEdges<R>(edges: DataStream<Edge<Id, R>>): Graph<Id, V, R> {
    return new Graph(edges, () => this.vertices);
  }
}

function reversed<Id, E>({ from, to, value }: Edge<Id, E>): Edge<Id, E> {
  return { from: to, to: from, value };
}

function* neighboursIn<N>(ends: Iterable<{ readonly neighbour: N }>): Iterable<N> {
  for (const { neighbour } of ends) yield neighbour;
}
