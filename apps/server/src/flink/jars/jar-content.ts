import { isUtf8 } from 'node:buffer';
import { BundleError, unpackBundle } from '@millrace/launcher';
import type { Submission } from '@millrace/protocol';
import { Refusal } from '../../http/errors.ts';
import type { StoredCode } from '../../storage/job-record.ts';

/** A job's code, as a request or an upload gives it. */
export interface Code extends Pick<Submission, 'source' | 'sql' | 'bundle' | 'files'> {
  /** What messages call the source. */
  readonly fileName?: string;
  /** What `sql` has become. */
  readonly compiled?: StoredCode;
}

const SCRIPT = /\.[cm]?[jt]s$/i;
const SQL = /\.sql$/i;
const TAKEN = 'Upload a .ts, .js or .sql file, or a bundle from `millrace build`';

/** The text of an upload. A bundle may have any name, for tools that insist on `.jar`. */
export function acceptUpload(name: string, content: Buffer): string {
  if (content.toString('latin1', 0, 4) === 'PK\x03\x04') {
    throw new Refusal(400, `${name} is a Java or zip archive, which millrace cannot run. ${TAKEN}`);
  }
  if (!isUtf8(content)) throw new Refusal(400, `${name} is not UTF-8 text. ${TAKEN}`);
  const text = content.toString();
  if (text.trim() === '') throw new Refusal(400, `${name} is empty`);
  if (bundleIn(text) || SCRIPT.test(name) || SQL.test(name)) return text;
  throw new Refusal(400, `${name} is not a job. ${TAKEN}`);
}

export function codeOf(name: string, text: string): Code {
  const bundle = bundleIn(text);
  if (bundle) return { bundle: bundle.code, files: bundle.files };
  if (SQL.test(name)) return { sql: text };
  return { source: text, fileName: name };
}

function bundleIn(text: string): ReturnType<typeof unpackBundle> {
  try {
    return unpackBundle(text);
  } catch (error) {
    throw error instanceof BundleError ? new Refusal(400, error.message) : error;
  }
}
