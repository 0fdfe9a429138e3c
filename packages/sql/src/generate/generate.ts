// Declares the steps of an optimised plan. Parts that are the same get their steps once.

import { createHash } from 'node:crypto';
import type { DataStream, Environment } from '@millrace/api';
import type { SqlContext } from '../library.ts';
import type { Relation, RelationOf, Sink } from '../plan/relation.ts';
import { signatureOf } from '../plan/signature.ts';
import type { Row } from '../values/row.ts';
import { generateAggregate } from './aggregate/group-by.ts';
import { generateAsyncCalls } from './async/calls.ts';
import { generateBatch } from './batch/batch.ts';
import { generateCalc, generateExpand } from './calc.ts';
import { generateFinalRows } from './final-rows.ts';
import { generateKeyedJoin } from './join/join.ts';
import { generateLookupJoin } from './join/lookup.ts';
import { generateLateral } from './lateral/lateral.ts';
import { generateMatch } from './match/match.ts';
import { generateOver } from './over/over.ts';
import { generateDeduplicate, generateRank } from './rank/rank.ts';
import type { GenerateContext, Rows } from './rows.ts';
import { generateScan } from './scan.ts';
import { generateSink } from './sink.ts';
import { generateSort } from './sort/sort.ts';
import { generateUnion, generateValues } from './union.ts';
import { generateNormalise } from './upserts/normalise.ts';
import { generateWatermark } from './watermark.ts';
import { generateWindowAggregate } from './window/window-aggregate.ts';
import { generateWindow } from './window/window-function.ts';

type Generate<Node> = (node: Node, context: GenerateContext) => DataStream<Row>;

/** The optimiser leaves no plain join, and a sink gives no rows. */
type KindWithRows = Exclude<Relation['kind'], 'join' | 'sink'>;

const GENERATORS: { readonly [Kind in KindWithRows]: Generate<RelationOf<Kind>> } = {
  scan: generateScan,
  watermark: generateWatermark,
  normalise: generateNormalise,
  finalRows: generateFinalRows,
  rank: generateRank,
  deduplicate: generateDeduplicate,
  sort: generateSort,
  over: generateOver,
  match: generateMatch,
  values: generateValues,
  regularJoin: generateKeyedJoin,
  intervalJoin: generateKeyedJoin,
  windowJoin: generateKeyedJoin,
  temporalJoin: generateKeyedJoin,
  lookupJoin: generateLookupJoin,
  lateral: generateLateral,
  asyncCalls: generateAsyncCalls,
  project: generateCalc,
  filter: generateCalc,
  expand: generateExpand,
  union: generateUnion,
  aggregate: generateAggregate,
  window: generateWindow,
  windowAggregate: generateWindowAggregate,
};

export function generate(sinks: readonly Sink[], env: Environment, sql: SqlContext): void {
  const context = generateContext(env, sql);
  env.generateSteps(() => sinks.forEach((sink) => generateSink(sink, context)));
}

export function generateContext(env: Environment, { library, settings }: SqlContext): GenerateContext {
  if (settings.isBatch) env.requireBatchMode();
  const streams = new Map<string, DataStream<Row>>();
  const workOf = digester((node) => signatureOf(node));
  // State belongs to a query's meaning, not to where its tables are or how long they wait for rows.
  const meaningOf = digester((node) =>
    node.kind === 'scan'
      ? JSON.stringify([node.table.name, node.fields.map(({ name }) => name)])
      : node.kind === 'watermark'
        ? ''
        : signatureOf(node),
  );

  function declare(node: Relation): DataStream<Row> {
    if (node.kind === 'join' || node.kind === 'sink') throw new Error(`A ${node.kind} node has no rows to generate`);
    const stream = (node.method ? generateBatch : (GENERATORS[node.kind] as Generate<Relation>))(node, context);
    const { step } = stream.upstream;
    if (step?.state && step.uid === undefined) giveUid(stream, node);
    return stream;
  }

  function giveUid<T>(stream: DataStream<T>, node: Relation): void {
    // Earlier queries of the job may have the same part.
    for (let count = 1; ; count++) {
      const uid = `${node.kind}-${meaningOf(node)}-${count}`;
      if (!stream.upstream.scope.steps.some((step) => step.uid === uid)) return void stream.uid(uid);
    }
  }

  function rowsOf(node: Relation): Rows {
    const work = workOf(node);
    if (!streams.has(work)) streams.set(work, declare(node));
    return { stream: streams.get(work)!, fields: node.fields };
  }

  const context = { library, settings, env, rowsOf, giveUid };
  return context;
}

/** Gives a digest of a node together with all that is before it. */
function digester(describe: (node: Relation) => string): (node: Relation) => string {
  const known = new Map<Relation, string>();
  return function digestOf(node): string {
    if (!known.has(node)) {
      const text = [describe(node), ...node.inputs.map(digestOf)].join();
      known.set(node, createHash('sha256').update(text).digest('hex').slice(0, 16));
    }
    return known.get(node)!;
  };
}
