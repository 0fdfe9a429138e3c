import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';

/** 32 hex digits that stand for a JSON value. */
export function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 32);
}

/** Stands for a script's text and this process's arguments. */
export function digestOfLaunch(script: string | URL | undefined): string {
  let text = '';
  try {
    text = readFileSync(script!, 'utf8');
  } catch {
    // A prompt or `node -e` has no file.
  }
  return digest([text, process.argv.slice(2)]);
}
