import type { FastifyInstance, FastifySchemaValidationError } from 'fastify';
import { Refusal } from './errors.ts';

/** Room for a job's cached files, in base64, beside its code. */
const LIMIT_MIB = 100;

export const MAX_BODY_BYTES = LIMIT_MIB * 2 ** 20;
export const TOO_LARGE = new Refusal(413, `The request's body is larger than the limit of ${LIMIT_MIB} MiB`);

/** Reads every body as JSON, whatever type it claims: `curl -d` calls it a form. */
export function acceptJsonBodies(app: FastifyInstance): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser<Buffer>('*', { parseAs: 'buffer', bodyLimit: MAX_BODY_BYTES }, (_request, body, done) => {
    let value: unknown;
    try {
      value = parseBody(body);
    } catch (error) {
      return done(error as Refusal);
    }
    done(null, value);
  });
}

export function parseBody(body: Buffer): unknown {
  try {
    return body.length > 0 ? JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(body)) : undefined;
  } catch (error) {
    throw new Refusal(400, `The request's body is not JSON: ${(error as Error).message}`);
  }
}

export function describeInvalid(errors: FastifySchemaValidationError[], part: string): Error {
  const unknown = errors.find(({ keyword }) => keyword === 'additionalProperties')?.params.additionalProperties;
  if (Array.isArray(unknown)) return new Error(`Unknown field in the request's ${part}: ${unknown.join(', ')}`);
  const [{ instancePath, message, params }] = errors;
  const fault = Array.isArray(params.allowedValues) ? `must be one of ${params.allowedValues.join(', ')}` : message;
  return new Error(`${instancePath === '' ? `The request's ${part}` : `"${instancePath.slice(1)}"`} ${fault}`);
}
