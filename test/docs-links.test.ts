// The manual holds together, and matches the tree. It needs no build.

import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { PAGES, ROOT, textOf } from './test-support/manual.ts';

const proseOf = (page: string) => textOf(page).replace(/^ *```[^]*?^ *```/gm, '');

/** As GitHub makes them. */
function anchorsOf(page: string) {
  return Array.from(proseOf(page).matchAll(/^#+ (.+)/gm), ([, heading]) =>
    heading
      .replace(/\]\([^)]*\)/g, '')
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

function linksOf(page: string) {
  const prose = proseOf(page).replace(/`[^`]*`/g, 'code');
  return Array.from(prose.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g), ([, path, anchor]) => ({
    page,
    target: path ? join(dirname(page), path) : page,
    anchor,
  }));
}

test('every link leads to a file, and to its heading', () => {
  const links = PAGES.flatMap(linksOf);
  expect(links.length).toBeGreaterThan(300);
  const broken = links.filter(
    ({ target, anchor }) => !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test('the index has every page', () => {
  const listed = ['docs/README.md', ...linksOf('docs/README.md').map(({ target }) => target)];
  expect(PAGES.filter((page) => page.startsWith('docs/') && !listed.includes(page))).toEqual([]);
});

test('every `npm run` names a script', () => {
  const { scripts } = JSON.parse(textOf('package.json'));
  const named = PAGES.flatMap((page) => Array.from(textOf(page).matchAll(/npm run ([\w:]+)/g), ([, name]) => name));
  expect(named).toContain('build');
  expect(named.filter((name) => !(name in scripts))).toEqual([]);
});

test("the architecture's table has the packages of the tree", () => {
  const [, table] = textOf('docs/architecture.md').split(/^## /m);
  const listed = Array.from(table.matchAll(/`((?:apps|packages)\/[\w-]+)`/g), ([, name]) => name);
  expect([...new Set(listed)].sort()).toEqual(
    globSync('{apps,packages}/*/package.json', { cwd: ROOT }).map(dirname).sort(),
  );
});
