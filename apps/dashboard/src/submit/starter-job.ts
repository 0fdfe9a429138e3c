/** What the form starts with: small, and running until it is cancelled, so that there is something to watch. */
export const STARTER_JOB = `import { createEnvironment, tumbling } from 'millrace';

const env = createEnvironment();
const pages = ['/', '/docs', '/pricing', '/blog'];

env
  .fromSequence(1, Infinity, { perSecond: env.parameters.number('rate', 1000) })
  .map(() => ({ page: pages[Math.floor(Math.random() * pages.length)], time: Date.now() }))
  .assignTimestamps((view) => view.time, { outOfOrderness: '1s' })
  .keyBy((view) => view.page)
  .window(tumbling('1s'))
  .aggregate(
    { create: () => 0, add: (views) => views + 1 },
    (views, { key, end }) => ({ page: key, views, until: new Date(end) }),
  )
  .print();

await env.execute('Page views');
`;
