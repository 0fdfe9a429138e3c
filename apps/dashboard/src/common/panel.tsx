import { Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './common.module.css';

interface PanelProps {
  readonly title: string;
  readonly subtitle?: string;
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

export function Panel({ title, subtitle, actions, children }: PanelProps): ReactNode {
  return (
    <section aria-label={title} className={classes.panel}>
      <header>
        <Title order={2}>{title}</Title>
        <Text size="sm" c="dimmed" truncate flex={1} title={subtitle}>
          {subtitle}
        </Text>
        {actions}
      </header>
      {children}
    </section>
  );
}
