// Only the routes that are named here reach the cluster, each with the access that it needs on any server.

import { Readable } from 'node:stream';
import type { FastifyPluginCallbackTypebox } from '@fastify/type-provider-typebox';
import { withScheme } from '@millrace/flink-runner';
import { API, type Api, flinkRoutes, type OperationStatus, type Route } from '@millrace/protocol';
import type { Client } from '@millrace/protocol/client';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { openapiDocument } from '../flink/openapi.ts';
import { Refusal } from '../http/errors.ts';
import { checkCode } from '../routes/code.ts';
import { serve } from '../routes/serve.ts';
import { takingCode } from '../routes/submission.ts';
import { refuseAsFlink, VIA } from './client.ts';
import { detailsOf, exceptionsOf, failureOf, savepointsOf, statisticsOf } from './jobs.ts';
import { submit, type Submitter } from './submit.ts';
import { subtasksOf } from './vertices.ts';

type Name = keyof Api;

const NAMES = Object.keys(API) as Name[];
const POLLS = [
  'GET /jobs/:jobId/checkpoints/:triggerId',
  'GET /jobs/:jobId/savepoints/:triggerId',
  'GET /savepoint-disposal/:triggerId',
] as const;
const OPERATIONS: readonly Name[] = [
  ...(['POST /jobs/:jobId/checkpoints', 'POST /jobs/:jobId/savepoints', 'POST /jobs/:jobId/stop'] as const),
  'POST /savepoint-disposal',
];
/** Flink's own, but our uploads are not its jars. */
const isPassedOn = (name: Name): boolean =>
  (name in flinkRoutes && !name.includes(' /jars')) || OPERATIONS.includes(name);
/** A cluster's settings hold the arguments of an application, and may hold passwords. */
const SHOWS_SETTINGS = /jobmanager\/(config|environment)$/;
const PATH_FIELDS = ['target-directory', 'targetDirectory', 'savepoint-path'];

export const frontRoutes: FastifyPluginCallbackTypebox<Submitter & { client: Client }> = (app, front, done) => {
  const { client, cluster } = front;
  // Our schemas would drop what Flink adds, and fail on what it lacks.
  app.setSerializerCompiler(() => (reply) => JSON.stringify(reply));
  app.addHook('onRequest', ({ headers }, _reply, next) => {
    next(
      headers.via === VIA
        ? new Refusal(508, "That is a millrace server. Give --flink the cluster's address")
        : undefined,
    );
  });

  serve(app, 'GET /health', () => ({ status: 'ok' as const }));
  serve(app, 'GET /ready', () => client.overview().then(() => ({ status: 'ready' as const }), refuseAsUnready));
  serve(app, 'GET /openapi.json', openapiDocument);
  serve(app, 'GET /config', async ({ maySeeData }) => {
    const config = await client.call('GET /config');
    return { ...config, features: { ...config.features, 'web-submit': maySeeData } };
  });
  serve(app, 'POST /jobs', async ({ body }, reply) => reply.code(202).send(await submit(front, body)), takingCode);
  serve(app, 'POST /code/check', ({ body }) => checkCode(body.source, process.cwd()));

  serve(app, 'GET /jobs/:jobId', async ({ params: { jobId } }) => {
    const details = await detailsOf(client, jobId);
    const result = details.state === 'FINISHED' ? await cluster.resultOf(details.jid).catch(refuseAsFlink) : undefined;
    return { ...details, 'dropped-records': result && { late: result.lateRecords, skipped: result.skippedRecords } };
  });
  serve(app, 'GET /jobs/:jobId/exceptions', ({ params }) => exceptionsOf(client, params.jobId));
  serve(app, 'GET /jobs/:jobId/checkpoints', ({ params }) => statisticsOf(client, params.jobId));
  serve(app, 'GET /jobs/:jobId/savepoints', async ({ params }) => ({
    savepoints: await savepointsOf(client, params.jobId),
  }));
  serve(app, 'GET /jobs/:jobId/vertices/:vertexId/figures', async ({ params }) => ({
    sampleTime: null,
    subtasks: await subtasksOf(client, params),
  }));
  // Flink runs one version of a job. Other code, or another parallelism, is another job.
  serve(app, 'GET /jobs/:jobId/versions', () => ({ versions: [] }));
  serve(app, 'GET /jobs/:jobId/changes', () => ({ ongoing: null, possible: [], previousVersion: null }));
  for (const name of POLLS) serve(app, name, async ({ params }) => asOurs(await client.call(name, { params })));

  for (const name of NAMES) {
    const [method, url] = name.split(' ');
    if (app.hasRoute({ method, url })) continue;
    if (isPassedOn(name)) serve(app, name, (request, reply) => passOn(client, name, request, reply) as never);
    else
      app.route({ method, url, config: { access: 'read', answersJson: true }, handler: () => refuseAsMissing(name) });
  }
  done();
};

async function passOn(client: Client, name: Name, request: FastifyRequest, reply: FastifyReply): Promise<unknown> {
  if (SHOWS_SETTINGS.test(name) && !request.maySeeData)
    throw new Refusal(403, "This token is read-only, and may not see the cluster's settings");
  const route: Route = API[name];
  const known = Object.entries(request.query as object).filter(([key]) => route.query?.properties[key]);
  const body = route.body && withSchemes(request.body as Record<string, string | null>);
  const response = await client.stream(name, {
    params: request.params,
    query: Object.fromEntries(known),
    body,
  } as never);
  void reply.code(response.status);
  return route.produces ? reply.type(route.produces).send(Readable.fromWeb(response.body!)) : response.json();
}

function withSchemes(body: Record<string, string | null>): object {
  const paths = PATH_FIELDS.flatMap((field) => (body[field] ? [[field, withScheme(body[field])] as const] : []));
  return { ...body, ...Object.fromEntries(paths) };
}

/** Flink's `operation` is null while it lasts, and its cause has only a stack trace. */
function asOurs({ status, operation }: OperationStatus): OperationStatus {
  const cause = operation?.['failure-cause'] ?? operation?.failureCause;
  if (cause) cause.message = failureOf(cause['stack-trace']).message;
  return { status, operation: operation ?? undefined };
}

/** Without the cluster's address, since anyone may ask. */
function refuseAsUnready(): never {
  throw new Refusal(503, 'The Flink cluster does not answer');
}

function refuseAsMissing(name: Name): never {
  const advice = name.endsWith('/stdout') ? ". What a job prints is in the task managers' standard output" : '';
  throw new Refusal(501, `This server stands in front of a Flink cluster, which cannot supply ${name}${advice}`);
}
