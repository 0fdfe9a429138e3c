import { expect, test } from 'vitest';
import { REFERENCE } from '../scripts/reference/pages.ts';
import { textOf } from './test-support/manual.ts';

test.for(Object.entries(REFERENCE))('%s is current', ([page, make]) => {
  expect(textOf(page), 'Run `npm run docs`').toBe(make());
});
