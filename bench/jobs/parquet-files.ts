import { createEnvironment, fileSource } from 'millrace';
import { parquet } from 'millrace/parquet';
import { COLUMNS, customerTotals } from './customer-totals.ts';
import { executeTimed } from './measure.ts';

const env = createEnvironment();
customerTotals(
  env.fromSource(fileSource({ path: env.parameters.string('input'), format: parquet({ columns: COLUMNS }) })),
  env.parameters.string('mode'),
);
await executeTimed(env);
