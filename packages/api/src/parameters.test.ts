import { expect, test } from 'vitest';
import { z } from 'zod';
import { Parameters } from './parameters.ts';

test('named values, flags and positional arguments mix', () => {
  const parameters = new Parameters(['--port', '9001', 'a.log', '--verbose', 'b.log', '--host=db', '--shift', '-5']);
  expect(parameters.boolean('verbose')).toBe(true);
  expect(parameters.boolean('quiet')).toBe(false);
  expect([parameters.number('port'), parameters.number('shift'), parameters.number('retries', 3)]).toEqual([
    9001, -5, 3,
  ]);
  expect(parameters.string('host', 'localhost')).toBe('db');
  expect(parameters.positional).toEqual(['a.log', 'b.log']);
});

test('a missing or malformed argument is named', () => {
  const parameters = new Parameters(['--port', 'http', '--host']);
  expect(() => parameters.number('port', 1)).toThrow('--port must be a number, not "http"');
  expect(() => parameters.string('host', 'localhost')).toThrow('needs the argument --host with a value');
  expect(() => parameters.string('user')).toThrow('needs the argument --user');
});

test('a Standard Schema validates and converts them', () => {
  const schema = z.object({ port: z.coerce.number().max(65_535) });
  expect(new Parameters(['--port', '80']).parse(schema)).toEqual({ port: 80 });
  expect(() => new Parameters(['--port', '80000']).parse(schema)).toThrow('--port: ');
});
