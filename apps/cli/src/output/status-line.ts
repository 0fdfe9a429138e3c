// One line on a terminal's standard error that is redrawn, and leaves no trace.

import { oneLine } from './text.ts';

const clearLine = '\r\x1b[K';

let isShown = false;

export function canRedraw(): boolean {
  return Boolean(process.stderr.isTTY) && process.env.TERM !== 'dumb';
}

export function showStatus(line: string): void {
  // A line that wraps cannot be taken back.
  process.stderr.write(clearLine + oneLine(line).slice(0, (process.stderr.columns || 80) - 1));
  isShown = true;
}

export function clearStatus(): void {
  if (isShown) process.stderr.write(clearLine);
  isShown = false;
}
