import { existsSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { badUsage, type CommandError } from '../output/result.ts';
import { suggest } from '@millrace/core';
import { flagOf, keysOf, SETTINGS, variableOf, type SettingName } from './table.ts';

export const defaultFile = 'millrace.config.json';

/** The options of a command, with each setting's text under its key. */
export type Flags = Readonly<Record<string, unknown>>;

export interface Source {
  readonly textOf: (key: string) => string | undefined;
  /** As in `MILLRACE_PORT`, for messages. */
  readonly placeOf: (key: string) => string;
  /** Where its relative paths start. */
  readonly folder: string;
}

const allKeys = (Object.keys(SETTINGS) as SettingName[]).flatMap((name) => Object.keys(keysOf(name)));

/** The first to have a setting wins. */
export function openSources(flags: Flags, env: NodeJS.ProcessEnv, folder: string): Source[] {
  requireKnownVariables(env);
  const given: Source[] = [
    { textOf: (key) => flags[key] as string | undefined, placeOf: flagOf, folder },
    { textOf: (key) => ownVariable(env, variableOf(key)), placeOf: variableOf, folder },
  ];
  const named = given.map(({ textOf }) => textOf('config')).find((text) => text !== undefined);
  const file = resolve(folder, named ?? defaultFile);
  return named === undefined && !existsSync(file) ? given : [...given, openFile(file)];
}

/** Kubernetes sets variables such as `MILLRACE_PORT=tcp://…` in every pod near a service that is named millrace. */
function ownVariable(env: NodeJS.ProcessEnv, name: string): string | undefined {
  const isServiceLink =
    /_SERVICE_(HOST$|PORT)|_PORT_\d+_(TCP|UDP)/.test(name) ||
    (name.endsWith('_PORT') && env[name]?.startsWith('tcp://'));
  return isServiceLink ? undefined : env[name];
}

function requireKnownVariables(env: NodeJS.ProcessEnv): void {
  const prefix = variableOf('');
  const known = [...allKeys, 'config'].map((key) => variableOf(key).slice(prefix.length));
  for (const name of Object.keys(env).filter((name) => name.startsWith(prefix))) {
    const rest = name.slice(prefix.length);
    if (known.includes(rest) || ownVariable(env, name) === undefined) continue;
    const near = suggest(rest, known);
    throw unknownSetting(`The environment variable ${name}`, near && prefix + near);
  }
}

function openFile(file: string): Source {
  const placeOf = (key: string): string => `"${key}" in ${file}`;
  const texts = new Map<string, string>();
  for (const [key, value] of Object.entries(readObject(file))) {
    const near = allKeys.includes(key) ? key : suggest(key, allKeys);
    if (near !== key) throw unknownSetting(placeOf(key), near && `"${near}"`);
    const parts: unknown[] = key === 'allowedHosts' && Array.isArray(value) ? value : [value];
    if (parts.some((part) => typeof part !== 'string' && typeof part !== 'number')) {
      throw badUsage(`${placeOf(key)} must be a string or a number`);
    }
    texts.set(key, parts.join(','));
  }
  return { textOf: (key) => texts.get(key), placeOf, folder: dirname(file) };
}

function readObject(file: string): object {
  let text = '';
  let value: unknown;
  try {
    text = readFileSync(file, 'utf8').replace(/^\uFEFF/, '');
    value = JSON.parse(text);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code) throw badUsage(`Cannot read the settings file ${file} (${code})`);
    // The parser's own message may quote the text, and so a token.
    const position = /at position (\d+)/.exec(message)?.[1];
    const line = position && text.slice(0, Number(position)).split('\n').length;
    throw badUsage(`The settings file ${file} is not valid JSON${line ? `, at line ${line}` : ''}`);
  }
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value;
  throw badUsage(`The settings file ${file} must hold an object, such as { "port": 9000 }`);
}

function unknownSetting(place: string, near: string | undefined): CommandError {
  const advice = near ? `Did you mean ${near}?` : `The settings are ${allKeys.join(', ')}.`;
  return badUsage(`${place} is not a setting. ${advice}`);
}
