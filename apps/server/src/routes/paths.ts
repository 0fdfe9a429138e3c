import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { toFailure } from '@millrace/core';
import { Refusal } from '../http/errors.ts';

/** A path or `file:` URL from a request, as an absolute path. */
export function localPath(given: string, base = '.'): string {
  if (!/^(file:|[a-z][\w+.-]+:\/\/)/i.test(given)) return resolve(base, given);
  try {
    return resolve(fileURLToPath(given));
  } catch (error) {
    throw new Refusal(400, `${given} is not a path on the server's machine: ${toFailure(error).message}`);
  }
}
