// The ten most central airports, by PageRank over flights: JSON lines with an `origin` and a `destination`.
//
//   millrace run examples/airport-ranks.ts -- flights.jsonl

import { createEnvironment, fileSource, json } from 'millrace';
import { graphOf, pageRank } from 'millrace/graph';

const env = createEnvironment();
const [path] = env.parameters.positional;
if (!path) throw new Error('Name a file of flights: millrace run airport-ranks.ts -- flights.jsonl');

const flights = env.fromSource(fileSource({ path, format: json<{ origin: string; destination: string }>() }));
const routes = graphOf(flights.map(({ origin, destination }) => ({ from: origin, to: destination })));

pageRank(routes)
  .sort({ by: 'rank', descending: true })
  .first(10)
  .map(({ id, rank }) => `${id} ${rank.toFixed(4)}`)
  .print();
await env.execute('Airport ranks');
