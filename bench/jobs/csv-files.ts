import { createEnvironment, csv, fileSource } from 'millrace';
import { COLUMNS, customerTotals } from './customer-totals.ts';
import { executeTimed } from './measure.ts';

const env = createEnvironment();
customerTotals(
  env.fromSource(fileSource({ path: env.parameters.string('input'), format: csv({ columns: COLUMNS }) })),
  env.parameters.string('mode'),
);
await executeTimed(env);
