import { UsageError } from '@millrace/core';
import { type FlinkCluster, RefusedError } from '@millrace/flink-runner';
import { type Client, createClient } from '@millrace/protocol/client';
import { Refusal } from '../http/errors.ts';

const PATIENCE_S = 30;
/** Flink decodes a path before it routes it, so an id with a slash could reach a route that its sender may not call. */
const STRAYING_PATH = /%(?!3A|40)|\/\.+(\/|$)/;
/** Any other is the cluster's fault. A 401 from a proxy before it would pass for a refusal of our own token. */
const ABOUT_THE_REQUEST = [400, 404, 409, 503];
/** Marks the requests that we send. */
export const VIA = '1.1 millrace';

/** Our own client, since the routes are Flink's. What it gives lacks our additions, and it fails with a `Refusal`. */
export function clientOf(cluster: FlinkCluster): Client {
  return createClient('', {
    async transport(path, { method, body }) {
      if (STRAYING_PATH.test(path.split('?')[0])) throw new Refusal(404, `Not found: ${method} ${path}`);
      const waiting = new AbortController();
      const timer = setTimeout(() => waiting.abort(new Error(`no answer within ${PATIENCE_S} s`)), PATIENCE_S * 1000);
      return cluster
        .send(path, { method, body, headers: { via: VIA }, signal: waiting.signal })
        .catch(refuseAsFlink)
        .finally(() => clearTimeout(timer));
    },
  });
}

export function refuseAsFlink(error: unknown): never {
  if (error instanceof RefusedError)
    throw new Refusal(ABOUT_THE_REQUEST.includes(error.status) ? error.status : 502, withoutJavaClass(error.message));
  throw error instanceof UsageError ? new Refusal(503, error.message) : error;
}

export function withoutJavaClass(message: string): string {
  return message.replace(/^(?:(?:\w+\.)+[\w$]+: )+/, '');
}

export function unlessMissing(error: unknown): undefined {
  if (error instanceof Refusal && error.statusCode === 404) return undefined;
  throw error;
}
