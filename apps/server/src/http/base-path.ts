import { UsageError } from '@millrace/core';
import { API } from '@millrace/protocol';

/** As in Flink, every route also answers under /v1, and those of the SQL gateway under its later versions. */
const VERSION = /^\/v1(?=\/)|^\/v[2-4](?=\/(?:sessions|info|api_versions)(?:[/?]|$))/;

/** Gives `/a/b` for `a/b/`, and nothing for the root. */
export function toBasePath(given = ''): string {
  const segments = given.split('/').filter(Boolean);
  if (!segments.every((segment) => /^[\w~-][\w.~-]*$/.test(segment))) {
    throw new UsageError(`The base path "${given}" must be a path of letters, digits and -._~, as in /millrace`);
  }
  const taken = ['v1', 'v2', 'v3', 'v4', 'ws', 'assets', ...Object.keys(API).map((name) => name.split('/')[1])];
  if (taken.includes(segments[0])) {
    throw new UsageError(`The base path cannot start with /${segments[0]}, which the server's own routes use`);
  }
  return segments.map((segment) => `/${segment}`).join('');
}

/** A proxy may have taken the base path off, or not. */
export function routeOf(url: string, basePath: string): string {
  const rest = url.slice(basePath.length);
  const isUnderBase = url.startsWith(basePath) && /^(?:[/?]|$)/.test(rest);
  return (isUnderBase ? rest.replace(/^\/?/, '/') : url).replace(VERSION, '');
}
