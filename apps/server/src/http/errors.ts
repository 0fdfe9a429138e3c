import type { ErrorReply } from '@millrace/protocol';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';

/** A request that the server will not serve, and why. */
export class Refusal extends Error {
  readonly statusCode: number;

  constructor(statusCode: number, message: string) {
    super(message);
    this.statusCode = statusCode;
  }
}

/** Answers in Flink's one shape for errors. */
export function replyWithError(error: FastifyError | Refusal, _request: FastifyRequest, reply: FastifyReply): void {
  const status = error.statusCode ?? 500;
  if (status === 500) console.error(error);
  const body: ErrorReply = { errors: [error.message] };
  void reply.code(status).type('application/json').send(body);
}
