import { canRedraw, clearStatus, showStatus } from './status-line.ts';

const frames = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const frameMs = 100;

export type SetLabel = (label: string) => void;

/** Shows what is awaited, and for how long it has been. */
export async function withSpinner<T>(work: (setLabel: SetLabel) => Promise<T>): Promise<T> {
  if (!canRedraw()) return work(() => {});
  let label = '';
  let ticks = 0;
  const timer = setInterval(() => {
    const line = `${frames[++ticks % frames.length]} ${label} (${Math.floor((ticks * frameMs) / 1000)} s)`;
    if (label) showStatus(line);
  }, frameMs);
  try {
    return await work((text) => (label = text));
  } finally {
    clearInterval(timer);
    clearStatus();
  }
}
