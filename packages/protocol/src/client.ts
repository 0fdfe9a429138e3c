// For Node and browsers. It imports the schemas as types only, so TypeBox stays out of whatever bundles it.

import type {
  ClusterOverview,
  CodeLocation,
  ErrorReply,
  JobDetails,
  JobExceptions,
  JobState,
  JobStatusReply,
  JobsOverview,
  Submission,
  Submitted,
} from './index.ts';

export type * from './index.ts';
export { hasEnded } from './job-state.ts';

/** The server answered, and refused. A server that cannot be reached gives `fetch`'s own TypeError. */
export class ApiError extends Error {
  override readonly name = 'ApiError';
  readonly status: number;
  /** Where a submitted source does not compile. */
  readonly location: CodeLocation | undefined;

  constructor(status: number, { errors, location }: ErrorReply) {
    super(errors.join('\n'));
    this.status = status;
    this.location = location;
  }
}

export interface Client {
  /** The address of the WebSocket. */
  readonly liveUrl: string;
  /** Resolves with the id of the new job. */
  submit(submission: Submission): Promise<string>;
  cancel(jobId: string): Promise<void>;
  shutdown(): Promise<void>;
  overview(): Promise<ClusterOverview>;
  jobs(): Promise<JobsOverview>;
  job(jobId: string): Promise<JobDetails>;
  status(jobId: string): Promise<JobState>;
  exceptions(jobId: string): Promise<JobExceptions>;
  /** Where to download what a job printed or dropped. */
  fileUrl(jobId: string, file: 'stdout' | 'stderr' | 'dropped'): string;
}

/** `serverUrl` is absolute, as in `http://localhost:8081`. */
export function createClient(serverUrl: string): Client {
  const base = serverUrl.replace(/\/+$/, '');
  const jobUrl = (jobId: string): string => `${base}/jobs/${encodeURIComponent(jobId)}`;
  return {
    liveUrl: `${base.replace(/^http/, 'ws')}/ws`,
    submit: async (submission) => (await request<Submitted>('POST', `${base}/jobs`, submission)).jobid,
    cancel: async (jobId) => void (await request('PATCH', jobUrl(jobId))),
    shutdown: async () => void (await request('DELETE', `${base}/cluster`)),
    overview: () => request('GET', `${base}/overview`),
    jobs: () => request('GET', `${base}/jobs/overview`),
    job: (jobId) => request('GET', jobUrl(jobId)),
    status: async (jobId) => (await request<JobStatusReply>('GET', `${jobUrl(jobId)}/status`)).status,
    exceptions: (jobId) => request('GET', `${jobUrl(jobId)}/exceptions`),
    fileUrl: (jobId, file) => `${jobUrl(jobId)}/${file}`,
  };
}

async function request<Reply>(method: string, url: string, body?: object): Promise<Reply> {
  const content = body && { body: JSON.stringify(body), headers: { 'content-type': 'application/json' } };
  const response = await fetch(url, { method, ...content });
  const reply: unknown = await response.json().catch(() => undefined);
  if (response.ok && reply !== undefined) return reply as Reply;
  if (isErrorReply(reply)) throw new ApiError(response.status, reply);
  throw new ApiError(response.status, {
    errors: [`${method} ${url} answered ${response.status}, and not as a millrace server does`],
  });
}

function isErrorReply(reply: unknown): reply is ErrorReply {
  return typeof reply === 'object' && reply !== null && 'errors' in reply && Array.isArray(reply.errors);
}
