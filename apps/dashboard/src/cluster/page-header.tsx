import { Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { Facts } from '../common/facts.tsx';
import { usePageTitle } from '../common/page-title.ts';

interface PageHeaderProps {
  readonly title: string;
  readonly description?: string;
  readonly facts?: Readonly<Record<string, ReactNode>>;
}

export function PageHeader({ title, description, facts }: PageHeaderProps): ReactNode {
  usePageTitle(title);
  return (
    <div>
      <Title lh="36px">{title}</Title>
      {description && (
        <Text size="sm" c="dimmed">
          {description}
        </Text>
      )}
      {facts && <Facts of={facts} />}
    </div>
  );
}
