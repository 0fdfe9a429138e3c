import { join } from 'node:path';

// Once built, this module is in dist/.
export const packageDir = join(import.meta.dirname, '..');
export const starterDir = join(packageDir, 'examples/starter');
export const cliFile = join(import.meta.dirname, 'cli.js');
export const dashboardDir = join(import.meta.dirname, 'dashboard');
export const demoJob = {
  file: join(packageDir, 'examples/sensor-averages.ts'),
  name: 'Average sensor readings',
};
