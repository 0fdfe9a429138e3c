import { type IncomingMessage, request as plainRequest } from 'node:http';
import { request as secureRequest } from 'node:https';
import { collect } from '../remote/ranges.ts';

/** The first is for a cluster that guards against forged requests, and the second for HttpFS. */
const HEADERS = { 'X-XSRF-HEADER': 'millrace', 'Content-Type': 'application/octet-stream' };

export interface Reply {
  readonly status: number;
  readonly location: string | undefined;
  readonly bytes: Buffer;
}

/** Not by `fetch`, which fails on the "100 Continue" that a DataNode sends unasked. */
export async function exchange(url: URL, method: string, signal: AbortSignal, body?: Uint8Array): Promise<Reply> {
  const request = url.protocol === 'https:' ? secureRequest : plainRequest;
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request(url, { method, headers: HEADERS, signal }, resolve).on('error', reject).end(body);
  });
  return { status: response.statusCode!, location: response.headers.location, bytes: await collect(response) };
}
