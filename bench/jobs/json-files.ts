import { createEnvironment, fileSource, json } from 'millrace';
import { COLUMNS, customerTotals } from './customer-totals.ts';
import { executeTimed } from './measure.ts';

const env = createEnvironment();
customerTotals(
  env.fromSource(fileSource({ path: env.parameters.string('input'), format: json({ columns: COLUMNS }) })),
  env.parameters.string('mode'),
);
await executeTimed(env);
