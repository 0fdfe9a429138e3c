import { createEnvironment } from 'millrace';
import { graphOf, pageRank } from 'millrace/graph';
import { linkOf, LINKS_PER_PAGE, ROUNDS } from './links.ts';
import { checksumSink, executeTimed } from './measure.ts';

const env = createEnvironment();
const pages = env.parameters.number('pages');
const links = env.fromSequence(0, pages * LINKS_PER_PAGE - 1).map((index) => linkOf(index, pages));

pageRank(graphOf(links), { maxRounds: ROUNDS, tolerance: 0 }).sinkTo(
  checksumSink(({ id, rank }) => Math.imul(id, Math.round(rank * 1e9))),
);
await executeTimed(env);
