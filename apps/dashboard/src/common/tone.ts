import type { CSSProperties } from 'react';

export type Tone = 'accent' | 'good' | 'waiting' | 'bad' | 'neutral';

/** Sets `--tone`, from which a component's style sheet derives its colours. */
export function toneStyle(tone: Tone): CSSProperties {
  return { '--tone': tone === 'neutral' ? 'var(--mantine-color-dimmed)' : `var(--color-${tone})` } as CSSProperties;
}
