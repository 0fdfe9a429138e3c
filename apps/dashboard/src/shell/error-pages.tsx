import { Button } from '@mantine/core';
import { CircleAlert, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useRouteError } from 'react-router';
import { Empty } from '../common/empty.tsx';

export function MissingPage(): ReactNode {
  return (
    <Empty icon={SearchX} title="No such page" description="The dashboard has nothing at this address.">
      <Button component={Link} to="/" variant="default">
        Go to the overview
      </Button>
    </Empty>
  );
}

export function BrokenPage(): ReactNode {
  const error = useRouteError();
  return (
    <Empty icon={CircleAlert} title="This page could not be shown" description={String(error)}>
      <Button variant="default" onClick={() => location.reload()}>
        Reload
      </Button>
    </Empty>
  );
}
