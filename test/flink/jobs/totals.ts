// Kafka to Kafka with keyed state. Each result depends on all the earlier records of its key, in their order.

import { createEnvironment, json, valueState } from 'millrace';
import { kafkaSink, kafkaSource } from 'millrace/kafka';
import { type Event, next, type Total } from '../../services/test-support/kafka-chaos-totals.ts';

const [brokers, topic, interval = '300'] = process.argv.slice(2);
const env = createEnvironment({ checkpoints: { interval: Number(interval) } });

env
  .fromSource(kafkaSource({ brokers, topics: `${topic}-events`, format: json<Event>() }))
  .keyBy('key')
  .process({
    state: { total: valueState<Total>() },
    onRecord(event, { state }) {
      const total = next(state.total.get(), event);
      state.total.set(total);
      return [total];
    },
  })
  .sinkTo(kafkaSink<Total>({ brokers, topic: `${topic}-totals`, format: json(), key: ({ key }) => key }));

await env.execute('Totals');
