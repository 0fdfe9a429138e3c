import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';

export const ROOT = join(import.meta.dirname, '../..');

/** From the root. */
export const PAGES = globSync(['*.md', 'docs/**/*.md'], { cwd: ROOT }).sort();

export const textOf = (page: string) => readFileSync(join(ROOT, page), 'utf8');
