// A path is one on this machine, or a store's URL. As in Flink, nothing in such a URL is escaped.

import { dirname, join, resolve } from 'node:path';
import { UsageError } from '@millrace/core';

const URL_PARTS = /^([a-z][a-z\d+.-]+):\/\/([^/]*)\/?(.*)$/is;
const LOCAL_URL = /^file:(?:\/\/(?:localhost)?(?=\/)|(?=\/(?!\/)))/i;
const SCHEMES = new Map([
  ...['s3', 's3a', 's3p'].map((name) => [name, 's3'] as const),
  ...['hdfs', 'webhdfs', 'swebhdfs'].map((name) => [name, name] as const),
]);
const BUCKET = /^[\w.-]+$/;
const HOST = /^([\w.-]+|\[[\da-f:]+\])(:\d+)?$/i;

export interface UrlParts {
  readonly scheme: string;
  /** A bucket, or a host with any port. */
  readonly authority: string;
  readonly root: string;
  /** What follows the root and its slash. */
  readonly key: string;
}

export function isRemote(path: string): boolean {
  return URL_PARTS.test(path) && !/^file:/i.test(path);
}

export function splitUrl(url: string): UrlParts {
  const [, scheme, authority, key] = URL_PARTS.exec(url)!;
  return { scheme, authority, root: `${scheme}://${authority}`, key };
}

/** The one spelling of a path, which means the same from any folder. */
export function resolvePath(given: string): string {
  const path = given.replace(LOCAL_URL, '');
  if (!URL_PARTS.test(path)) return resolve(path);
  const { authority, key, ...parts } = splitUrl(path);
  // It is not quoted, since it may hold a password. A key's secret may have a slash in it.
  if (/^[^/]*@|^[^/:]+:(?!\d+(\/|$))[^@]*@/.test(`${authority}/${key}`))
    throw new UsageError(`A path that starts with ${parts.scheme}:// cannot hold a user or a password`);
  const scheme = SCHEMES.get(parts.scheme.toLowerCase());
  if (scheme === undefined) {
    throw new UsageError(
      `${path} is not a path on this machine, nor does it start with s3://, hdfs://, webhdfs:// or swebhdfs://`,
    );
  }
  if (!(scheme === 's3' ? BUCKET : HOST).test(authority)) {
    const example = scheme === 's3' ? 'a bucket, as in s3://bucket' : `a NameNode, as in ${scheme}://namenode`;
    throw new UsageError(`${path} must name ${example}/folder`);
  }
  if (/(^|\/)\.\.?(\/|$)/.test(key)) throw new UsageError(`${path} cannot have "." or ".." for a folder`);
  // To S3, two slashes are not one.
  const names = scheme === 's3' ? key : key.split('/').filter(Boolean).join('/');
  return `${scheme}://${authority}/${names}`.replace(/\/+$/, '');
}

export function joinPath(folder: string, ...names: string[]): string {
  return isRemote(folder) ? [folder, ...names.filter(Boolean)].join('/') : join(folder, ...names);
}

/** A root is its own parent. */
export function parentOf(path: string): string {
  if (!isRemote(path)) return dirname(path);
  return path === splitUrl(path).root ? path : path.slice(0, path.lastIndexOf('/'));
}
