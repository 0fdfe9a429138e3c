// A watched path is read as a request of its own, so that it meets the same checks as any other.

import type { FastifyInstance, FastifyRequest } from 'fastify';
import { offeredToken } from '../http/access.ts';
import { Refusal } from '../http/errors.ts';
import type { ReadPath } from './feed.ts';

const WATCHING = 'x-millrace-watching';

export function readerFor(app: FastifyInstance, { headers }: FastifyRequest): ReadPath {
  const token = offeredToken(headers);
  const sent = { [WATCHING]: 'true', ...(token && { authorization: `Bearer ${token}` }) };
  return (url) => app.inject({ url, headers: sent });
}

/** Files and logs can be of any length, or never end. */
export function refuseUnwatchable({ headers, is404, routeOptions }: FastifyRequest): Refusal | undefined {
  if (!(WATCHING in headers) || is404 || routeOptions.config.answersJson) return undefined;
  return new Refusal(400, 'Only a route that answers with JSON can be watched');
}
