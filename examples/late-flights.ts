// Trains a model on past flights in batch, then tells for each flight of a stream how likely it is to be late.
//
//   nc -lk 9000
//   millrace run examples/late-flights.ts -- flights.jsonl [--port 9000]
//
// The file has lines such as {"date":"2001/01/01 18:47","delay":66,"distance":1750,"origin":"DTW"}. Type more of them
// into nc, without the delay.

import { createEnvironment, fileSource, json } from 'millrace';
import { pipeline, transform } from 'millrace/ml';

interface Flight {
  date: string;
  distance: number;
  origin: string;
}

const LATE_MINUTES = 15;

function withHour<F extends Flight>(flight: F): F & { hour: number } {
  return { ...flight, hour: Number.parseInt(flight.date.slice(11, 13)) };
}

const env = createEnvironment({ parallelism: 2 });
const [path] = env.parameters.positional;
if (!path) throw new Error('Name the file of past flights first, after --');

const past = env
  .fromSource(fileSource({ path, format: json<Flight & { delay: number }>() }))
  .map((flight) => ({ ...withHour(flight), isLate: flight.delay > LATE_MINUTES }));

const [model] = await pipeline('hour', 'distance')
  .standardScaler()
  .polynomial({ degree: 2 })
  .oneHot('origin', { unknown: 'ignore' })
  .logisticRegression({ label: 'isLate' })
  .fit(past)
  .collect('Train on past flights');

const coming = env
  .socketTextStream('localhost', env.parameters.number('port', 9000))
  .map((line) => withHour(JSON.parse(line) as Flight))
  .skipFailingRecords();

transform(coming, model)
  .skipFailingRecords()
  .map(({ record: { date, origin }, probabilities: [, late] }) => ({ date, origin, late: Number(late.toFixed(3)) }))
  .print();

await env.execute('Late flights');
