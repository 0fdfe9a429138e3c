import { createHash } from 'node:crypto';
import type { Readable } from 'node:stream';
import { S3, S3ServiceException } from '@aws-sdk/client-s3';
import { OutageError, requireOneOf, toFailure } from '@millrace/core';
import { FileError } from '../errors.ts';
import { splitUrl } from '../paths.ts';
import { inTime, type RequestLimits, retrying } from '../remote/requests.ts';

/** The SDK makes three within each, but none for a body that breaks off or a request that hangs. */
const TRIES = 3;
const PASSING = ['RequestTimeout', 'SlowDown', 'OperationAborted', 'ConditionalRequestConflict', 'InternalError'];
const ABOUT_CREDENTIALS = /^(CredentialsProviderError|InvalidAccessKeyId|SignatureDoesNotMatch|\w*Token\w*)$/;
const CODES: Readonly<Record<number, string>> = { 403: 'EACCES', 404: 'ENOENT', 412: 'EEXIST', 416: 'ERANGE' };

interface Place {
  readonly Bucket: string;
  readonly Key: string;
}

type Request<Result> = (s3: S3, place: Place, options: { abortSignal: AbortSignal }) => Promise<Result>;

/** Makes a request about a path. `action` goes on from "Cannot", in an error. */
export type Send = <Result>(
  action: string,
  path: string,
  request: Request<Result>,
  limits?: RequestLimits,
) => Promise<Result>;

export async function connect(): Promise<Send> {
  const s3 = await newClient();
  let hasWorked = false;
  return (action, path, request, limits = {}) => {
    const { authority: Bucket, key: Key } = splitUrl(path);
    async function once(): Promise<Awaited<ReturnType<typeof request>>> {
      try {
        const result = await inTime(limits, (abortSignal) => request(s3, { Bucket, Key }, { abortSignal }));
        hasWorked = true;
        return result;
      } catch (error) {
        throw explain(`Cannot ${action} ${path}`, error, hasWorked);
      }
    }
    return retrying(TRIES, once, limits.signal);
  };
}

export function bodyOf({ Body }: { Body?: unknown }): Readable {
  return Body as Readable;
}

/** A bucket with Object Lock takes no bytes without a checksum, and this is the one that every store knows. */
export function withChecksum(Body: Buffer): { Body: Buffer; ContentMD5: string } {
  return { Body, ContentMD5: createHash('md5').update(Body).digest('base64') };
}

async function newClient(): Promise<S3> {
  const { AWS_ENDPOINT_URL, AWS_ENDPOINT_URL_S3, AWS_S3_FORCE_PATH_STYLE } = process.env;
  const pathStyle = AWS_S3_FORCE_PATH_STYLE || String(Boolean(AWS_ENDPOINT_URL_S3 || AWS_ENDPOINT_URL));
  // It is about releases of the SDK that are later than this one.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';
  return new S3({
    region: await new S3().config.region().catch(() => 'us-east-1'),
    followRegionRedirects: true,
    forcePathStyle: requireOneOf(pathStyle, ['true', 'false'], 'AWS_S3_FORCE_PATH_STYLE') === 'true',
    // Many other stores refuse the newer checksums.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    requestHandler: { connectionTimeout: 10_000 },
  });
}

/** Credentials that have worked may be in the middle of being renewed. */
function explain(failed: string, error: unknown, hasWorked: boolean): Error {
  const { name, message } = toFailure(error);
  if (ABOUT_CREDENTIALS.test(name)) {
    const text = `${failed}: ${message} (${name}). Check AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE`;
    return hasWorked ? new OutageError(text) : new FileError(text, 'EAUTH');
  }
  const status = (error as Partial<S3ServiceException>).$metadata?.httpStatusCode ?? 0;
  const isAnswer = error instanceof S3ServiceException;
  const text = `${failed}: ${message || (error as NodeJS.ErrnoException).code}${isAnswer ? ` (${name}, HTTP ${status})` : ''}`;
  const mayPass = status < 300 || (status >= 500 && status !== 501) || status === 429 || PASSING.includes(name);
  if (mayPass && name !== 'TypeError') return new OutageError(text);
  return new FileError(text, (name !== 'NoSuchBucket' && CODES[status]) || 'EINVAL');
}
