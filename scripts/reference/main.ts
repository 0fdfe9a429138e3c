// `npm run docs`

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../dist.ts';
import { REFERENCE } from './pages.ts';

for (const [path, make] of Object.entries(REFERENCE)) writeFileSync(join(root, path), make());
