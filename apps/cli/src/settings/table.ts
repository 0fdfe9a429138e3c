// Every setting, once. `dataDir` is the file's key, `--data-dir` the flag and `MILLRACE_DATA_DIR` the variable.

import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { InvalidArgumentError } from 'commander';
import { isRemote } from '@millrace/files';
import { byteSize, defaultPort, portNumber, storagePath, wholeNumber } from '../values.ts';

export interface Setting<Value = unknown> {
  /** Stands for the value in `--help`. */
  readonly placeholder: string;
  readonly help: string;
  /** A relative path starts from `folder`. */
  readonly parse: (text: string, folder: string) => Value;
  /** It is never shown, and has a twin, such as `tokenFile`, that names a file which holds it. */
  readonly isSecret?: boolean;
}

export const SETTINGS = {
  host: {
    placeholder: 'address',
    help: 'where to listen; anything but loopback needs a token (default: localhost)',
    parse: matching(/^[\w.:%-]+$/, 'a host name or an IP address, such as 0.0.0.0'),
  },
  port: { placeholder: 'n', help: `the port, or 0 for any free one (default: ${defaultPort})`, parse: portNumber },
  dataDir: { placeholder: 'dir', help: "where jobs' files and history are kept (default: .millrace)", parse: path },
  checkpointDir: {
    placeholder: 'dir',
    help: "where new jobs' checkpoints are kept, such as s3://bucket/folder (default: the data folder)",
    parse: (text, folder) => (isRemote(text) ? storagePath(text) : path(text, folder)),
  },
  flink: {
    placeholder: 'url',
    help: 'show and run the jobs of the Flink cluster with this REST address',
    parse: url,
  },
  slots: {
    placeholder: 'n',
    help: 'how many threads all jobs may use together (default: 16, or twice the cores if that is more)',
    parse: wholeNumber(1),
  },
  memoryLimit: {
    placeholder: 'size',
    help: "the memory of a job that asks for no other, such as 2GiB (default: half the machine's)",
    parse: byteSize,
  },
  retainJobs: { placeholder: 'n', help: 'how many ended jobs are kept (default: 1000)', parse: wholeNumber(1) },
  retainSize: { placeholder: 'size', help: "how much of ended jobs' files is kept (default: 4GiB)", parse: byteSize },
  retainStateDays: {
    placeholder: 'n',
    help: "how many days an ended job's checkpoints are kept (default: 30)",
    parse: wholeNumber(1),
  },
  token: { placeholder: 'text', help: 'the token that gives full access', parse: token, isSecret: true },
  readToken: {
    placeholder: 'text',
    help: 'a token that sees no data and changes nothing',
    parse: token,
    isSecret: true,
  },
  tlsCert: { placeholder: 'file', help: 'serve HTTPS with this PEM certificate chain', parse: fileText },
  tlsKey: { placeholder: 'file', help: "the certificate's PEM private key", parse: fileText },
  basePath: {
    placeholder: 'path',
    help: 'the path that a proxy serves it under, such as /millrace',
    parse: matching(/^(?=\/)(\/(?!\.+(\/|$))[\w.~-]+)*\/?$/, 'a path such as /millrace'),
  },
  allowedHosts: { placeholder: 'names', help: 'other host names that it answers to, with commas', parse: hostNames },
  server: { placeholder: 'url', help: `the server's address (default: http://localhost:${defaultPort})`, parse: url },
} satisfies Record<string, Setting>;

export type SettingName = keyof typeof SETTINGS;
export type Settings = { readonly [Name in SettingName]?: ReturnType<(typeof SETTINGS)[Name]['parse']> };

export const defaultDataDir = '.millrace';
export const serverSettings = (Object.keys(SETTINGS) as SettingName[]).filter((name) => name !== 'server');
export const clientSettings: readonly SettingName[] = ['server', 'token'];

/** The keys under which a setting can be given. */
export function keysOf(name: SettingName): Record<string, Setting> {
  const setting: Setting = SETTINGS[name];
  if (!setting.isSecret) return { [name]: setting };
  const inFile: Setting = {
    placeholder: 'file',
    help: `a file that holds the token, in place of ${flagOf(name)}, which other users can see`,
    parse: (text, folder) => setting.parse(fileText(text, folder).trim(), folder),
  };
  return { [name]: setting, [`${name}File`]: inFile };
}

export function flagOf(key: string): string {
  return `--${key.replace(/[A-Z]/g, '-$&').toLowerCase()}`;
}

export function variableOf(key: string): string {
  return `MILLRACE_${key.replace(/[A-Z]/g, '_$&').toUpperCase()}`;
}

function matching(pattern: RegExp, what: string): (text: string) => string {
  return (text) => {
    if (pattern.test(text)) return text;
    throw new InvalidArgumentError(`Give ${what}.`);
  };
}

function token(text: string): string {
  return matching(
    /^(?=.{16})[\w.~+/-]+=*$/,
    '16 or more letters, digits or -._~+/, as from `openssl rand -hex 32`',
  )(text);
}

function path(text: string, folder: string): string {
  return resolve(folder, matching(/^[^\0]+$/, 'a path')(text));
}

function fileText(text: string, folder: string): string {
  const file = path(text, folder);
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    throw new InvalidArgumentError(`Give a file that can be read (${(error as NodeJS.ErrnoException).code}).`);
  }
}

function hostNames(text: string): string[] {
  const names = text.split(',').map((name) => name.trim());
  return names.filter(Boolean).map(matching(/^[\w.:*[\]-]+$/, 'host names such as jobs.example.com, with commas'));
}

function url(text: string): string {
  const address = text.includes('://') ? text : `http://${text}`;
  if (/^https?:[^@?#]+$/.test(address) && URL.canParse(address)) return address.replace(/\/+$/, '');
  throw new InvalidArgumentError(`Give an address such as http://localhost:${defaultPort}, with no password or query.`);
}
