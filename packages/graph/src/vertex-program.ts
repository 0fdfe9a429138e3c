import type { DataStream } from '@millrace/api';
import { requireFunction, requireOptions } from '@millrace/core';
import type { Edge, Vertex } from './elements.ts';

export interface VertexProgram<Id, V, E, Message> {
  readonly maxRounds: number;
  /** Called for each edge out of a vertex that has changed, and at first of every vertex. Undefined sends nothing. */
  readonly send: (vertex: Vertex<Id, V>, edge: Edge<Id, E>, round: number) => Message | undefined;
  /** Makes one of two messages to a vertex, so that `update` gets a single one. */
  readonly combine?: (a: Message, b: Message) => Message;
  /** Called for each vertex that has messages. Gives its new value, or undefined for no change. */
  readonly update: (vertex: Vertex<Id, V>, messages: Message[], round: number) => V | undefined;
}

export function runProgram<Id, V, E, Message>(
  vertices: DataStream<Vertex<Id, V>>,
  edges: DataStream<Edge<Id, E>>,
  program: VertexProgram<Id, V, E, Message>,
): DataStream<Vertex<Id, V>> {
  requireOptions(program, ['maxRounds', 'send', 'combine', 'update'], 'iterateVertices');
  const { maxRounds, send, combine, update } = program;
  for (const [name, fn] of Object.entries({ send, update })) requireFunction(fn, name);

  return vertices.keyBy('id').iterateDelta(vertices, { maxRounds }, (changed, solution, loop) => {
    const letters = changed
      .groupBy('id')
      .join(edges.groupBy('from'), (vertex, edge) => ({
        to: edge.to,
        message: send(vertex, edge, loop.round) as Message,
      }))
      .name('send')
      .filter(({ message }) => message !== undefined)
      .groupBy('to');
    const inboxes = combine
      ? letters
          .reduce((a, b) => ({ to: a.to, message: combine(a.message, b.message) }))
          .map(({ to, message }) => ({ to, messages: [message] }))
      : letters.reduceGroup((all, to) => [{ to, messages: Array.from(all, ({ message }) => message) }]);
    return solution.update(inboxes.keyBy('to'), ({ to: id, messages }, vertex) => {
      const value = update(vertex!, messages, loop.round);
      return value === undefined ? undefined : { id, value };
    });
  });
}
