import { describe, expect, onTestFinished, test } from 'vitest';
import { detect, type PartialMatchOf, pattern } from '../../src/cep.ts';
import { type DataStream, type Environment, sideOutput } from '../../src/index.ts';
import { testStream } from '../../src/testing.ts';
import { collectInto, run, sorted } from '../test-support/jobs.ts';
import { begin, type Event, eventsOf, is, wordsOf } from './test-support/events.ts';

const a = begin('a').where(is('a'));
const ab = a.followedBy('b').where(is('b'));

const timed = (env: Environment, events: Event[], outOfOrderness?: number) =>
  env.fromCollection(events).assignTimestamps((event) => event.at, { outOfOrderness });
const keyed = (env: Environment, words: string, outOfOrderness?: number) =>
  timed(env, eventsOf(words), outOfOrderness).keyBy('key');

test('a match has an event, an event or undefined, or an array for each step, and nothing for a negation', async () => {
  const sought = a.notNext('x').where(is('x')).next('b').where(is('b')).optional().next('c').where(is('c')).times(0, 2);
  const { output } = await run((env) => detect(keyed(env, 'a1 d2'), sought.next('__proto__').where(is('d'))));
  const [first, last] = eventsOf('a1 d2');
  expect(output.map(Object.entries)).toEqual([
    [
      ['a', first],
      ['b', undefined],
      ['c', []],
      ['__proto__', last],
    ],
  ]);
});

test('keys are matched apart, and a stream without keys as one', async () => {
  const events = [...eventsOf('a1 b4', 'k'), ...eventsOf('b2 a3', 'l')];
  const [apart, asOne] = await Promise.all([
    run((env) => detect(timed(env, events).keyBy('key'), ab).map(wordsOf), { parallelism: 3 }),
    run((env) => detect(timed(env, events), ab).map(wordsOf), { parallelism: 3 }),
  ]);
  expect(apart.output).toEqual(['a1 b4']);
  expect(sorted(asOne.output)).toEqual(['a1 b2', 'a3 b4']);
});

test.each(['heap', 'disk'] as const)('many keys can have events at the same times, on %s', async (stateBackend) => {
  const keys = Array.from({ length: 300 }, (_, index) => `k${index}`);
  const events = keys.flatMap((key) => eventsOf('a1 x2 b3', key));
  const { output } = await run((env) => detect(timed(env, events).keyBy('key'), ab).map(({ a, b }) => a.key + b.key), {
    stateBackend,
  });
  expect(sorted(output)).toEqual(sorted(keys.map((key) => key + key)));
});

test.each([0, 4, undefined])('results have the time that settled them, with outOfOrderness %s', async (bound) => {
  const sought = ab.notFollowedBy('x').where(is('x')).within(5);
  const { output } = await run((env) => {
    const events = keyed(env, 'a1 b2 a10 y40', bound);
    return detect(events, sought, { onTimeout: (partial) => [partial] })
      .union(detect(events, ab))
      .process({
        onRecord: (match, { timestamp, watermark }) => [[timestamp, wordsOf(match), watermark < timestamp!]],
      });
  });
  expect(sorted(output)).toEqual(
    sorted([
      [2, 'a1 b2', true],
      [6, 'a1 b2', true],
      [15, 'a10', true],
    ]),
  );
});

test('partial matches that run out of time can go to a side output, and hooks are called', async () => {
  const sought = ab.within(5);
  const timedOut = sideOutput<PartialMatchOf<typeof sought>>('timed out');
  const [partials, closed]: unknown[][] = [[], []];
  const { output } = await run((env) => {
    const matches = detect(keyed(env, 'a1 a7 b8'), sought, {
      open: () => 'opened',
      close: (opened) => void closed.push(opened),
      *onMatch(match, { key, opened }) {
        yield* [key, opened, wordsOf(match)];
      },
      onTimeout: (partial, { output }) => output(timedOut, partial),
    });
    matches.sideOutput(timedOut).sinkTo(collectInto(partials));
    return matches;
  });
  expect(output).toEqual(['k', 'opened', 'a7 b8']);
  expect(partials).toEqual([{ a: eventsOf('a1')[0], b: undefined }]);
  expect(closed).toEqual(['opened']);
});

test('an event is still matched when its time was the limit of a partial match that has ended', async () => {
  const { output } = await run((env) => detect(keyed(env, 'a1 b2 a6 b7'), ab.within(5)).map(wordsOf));
  expect(output).toEqual(['a1 b2', 'a6 b7']);
});

test('events of any shape come out as they went in', async () => {
  const events = [{ n: 1 }, { n: -0.5 }, { n: new Date(3), more: new Map([[1n, [2]]]) }, 'text', null, undefined, [1]];
  const { output } = await run((env) =>
    detect(
      env.fromCollection(events).assignTimestamps(() => 1),
      pattern<(typeof events)[number]>().begin('all').times(events.length),
    ),
  );
  expect(output).toEqual([{ all: events }]);
});

describe('an event at or behind the watermark', () => {
  const words = 'a1 x10 b7 b8';

  test.each([
    ['with no side output', {}],
    ['if no step reads its side output', { late: sideOutput<Event>('late') }],
  ])('is dropped and accounted for %s', async (_, options) => {
    const { output, dropped, result } = await run((env) => detect(keyed(env, words, 2), ab, options).map(wordsOf));
    expect(output).toEqual(['a1 b8']);
    expect(dropped).toMatchObject([{ reason: 'late', record: eventsOf('b7')[0] }]);
    expect(result.lateRecords).toBe(1);
  });

  test('or goes to a side output', async () => {
    const late = sideOutput<Event>('late');
    const { output, dropped } = await run((env) => detect(keyed(env, words, 2), ab, { late }).sideOutput(late));
    expect(output).toEqual(eventsOf('b7'));
    expect(dropped).toEqual([]);
  });
});

describe('in processing time', () => {
  const time = 'processing';

  test('events are matched as they arrive', async () => {
    const { output } = await run((env) => detect(env.fromCollection(eventsOf('b9 a8 b1')), ab, { time }).map(wordsOf));
    expect(output).toEqual(['a8 b1']);
  });

  test('the events that a comparator holds back are matched at the end of input', async () => {
    const { output } = await run((env) =>
      detect(env.fromCollection(eventsOf('a1 b2')), ab, { time, comparator: (x, y) => x.at - y.at }).map(wordsOf),
    );
    expect(output).toEqual(['a1 b2']);
  });

  async function byHand(options: { comparator?: (x: Event, y: Event) => number } = {}) {
    const t = await testStream((events: DataStream<Event>) =>
      detect(events.keyBy('key'), ab.within('1m'), {
        ...options,
        time,
        onMatch: (match) => [wordsOf(match)],
        onTimeout: (partial) => [`${wordsOf(partial)}?`],
      }).process({ onRecord: (words, { timestamp }) => [timestamp ?? words] }),
    );
    onTestFinished(t.close);
    const push = async (words: string) => {
      for (const event of eventsOf(words)) await t.push(event, { timestamp: event.at });
    };
    return { t, push };
  }

  test('the clock ends the partial matches of a quiet key, also after a restore, and results have no time', async () => {
    const { t, push } = await byHand();
    await push('a1 b2 a3');
    await t.restore(await t.snapshot(), { parallelism: 2 });
    await t.advanceClock(59_999);
    expect(t.output.take()).toEqual(['a1 b2']);
    await t.advanceClock(1);
    expect(t.output.take()).toEqual(['a3?']);
    expect(await t.state.size()).toBe(0);
  });

  test('a comparator orders the events of one millisecond', async () => {
    const { t, push } = await byHand({ comparator: (x, y) => x.at - y.at });
    await push('b9 a8');
    await t.advanceClock(1);
    await push('b7');
    await t.advanceClock(1);
    await push('a6');
    await t.advanceClock('1m');
    expect(t.output.take()).toEqual(['a8 b9', 'a6?']);
  });
});

test.each(['heap', 'disk'] as const)('functions may change the events that they get, on %s', async (stateBackend) => {
  const spoil = (...events: Event[]) => events.forEach((event) => Object.assign(event, { kind: '!', at: -1 }));
  const sought = begin('a')
    .where((event) => [event.kind === 'a', spoil(event)][0])
    .followedByAny('rest')
    .where((event, { first, last, all }) => (spoil(event, first('a'), last('a'), ...all('a')), true));
  const { output } = await run(
    (env) =>
      detect(keyed(env, 'a1 b2 c2 d3'), sought, {
        comparator: (x, y) => (spoil(x, y), 0),
        onMatch: (match) => [[wordsOf(match), spoil(match.a, match.rest)][0]],
      }),
    { stateBackend },
  );
  expect(output).toEqual(['a1 b2', 'a1 c2', 'a1 d3']);
});

describe('a function that throws', () => {
  const fail = (): never => {
    throw new Error('no good');
  };
  // It throws for the second partial match, after the first has accepted the event.
  const picky = a
    .followedBy('b')
    .where((event, { first }) => (event.at === 3 && first('a').at === 2 ? fail() : event.kind === 'b'));

  test('fails the job, which names the event', async () => {
    await expect(run((env) => detect(keyed(env, 'a1 a2 b3 b4'), picky))).rejects.toThrow(/no good\n.*"at":3/);
  });

  test('leaves no trace of an event that is skipped', async () => {
    const { output, dropped } = await run((env) =>
      detect(keyed(env, 'a1 a2 b3 b4'), picky).skipFailingRecords().map(wordsOf),
    );
    expect(output).toEqual(['a1 b4', 'a2 b4']);
    expect(dropped).toMatchObject([{ reason: 'skipped', record: eventsOf('b3')[0] }]);
  });

  test('on a match has that match skipped, and no other', async () => {
    const { output, dropped } = await run((env) =>
      detect(keyed(env, 'a1 a2 b3'), ab, {
        onMatch: (match) => (match.a.at === 1 ? fail() : [wordsOf(match)]),
      }).skipFailingRecords(),
    );
    expect(output).toEqual(['a2 b3']);
    expect(dropped.map(({ record }) => wordsOf(record))).toEqual(['a1 b3']);
  });

  test('as a comparator cannot be skipped', async () => {
    await expect(
      run((env) => detect(keyed(env, 'a1 b1'), ab, { comparator: fail }).skipFailingRecords()),
    ).rejects.toThrow('The comparator failed: no good');
  });
});
