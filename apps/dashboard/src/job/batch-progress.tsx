import { Progress } from '@mantine/core';
import type { BatchProgress as Figures } from '@millrace/protocol/client';
import type { ReactNode } from 'react';
import { Facts } from '../common/facts.tsx';
import { formatCount, formatDuration, formatPercent } from '../common/format.ts';
import { text } from './text.ts';

/** A part of the bar for each stage. */
export function BatchProgress({ progress }: { readonly progress: Figures }): ReactNode {
  const { stage, stages, round, read, msLeft } = progress;
  return (
    <section aria-label={text.progress}>
      <div style={{ display: 'flex', gap: stages > 40 ? 0 : 3, marginTop: 10 }} aria-hidden>
        {Array.from({ length: stages }, (_, each) => (
          <Progress
            key={each}
            flex={1}
            value={each < stage ? 100 : each > stage ? 0 : 100 * (read ?? 1)}
            striped={each === stage && (read ?? 1) === 1}
          />
        ))}
      </div>
      <Facts
        of={{
          [text.stage]: text.stageOf(Math.min(stage + 1, stages), stages),
          [text.round]: round !== null && formatCount(round),
          [text.read]: read !== null && formatPercent(read),
          [text.timeLeft]: msLeft !== null && text.about(formatDuration(Math.max(1000, msLeft))),
        }}
      />
    </section>
  );
}
