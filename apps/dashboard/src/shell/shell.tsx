import { Container } from '@mantine/core';
import { Unplug } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { Outlet, ScrollRestoration } from 'react-router';
import { Notice } from '../common/notice.tsx';
import { Outage } from '../flink/outage.tsx';
import { useConnectionState } from '../live/hooks.ts';
import classes from './shell.module.css';
import { text } from './text.ts';
import { TokenPage } from './token-page.tsx';
import { TopBar } from './top-bar.tsx';

const PAGE_WIDTH = 1600;

export function Shell(): ReactNode {
  const connection = useConnectionState();
  const main = useRef<HTMLDivElement>(null);
  return (
    <>
      <header className={classes.header}>
        {/* A link to a fragment would be taken for a route. */}
        <button type="button" className={classes.skip} onClick={() => main.current?.focus()}>
          {text.skip}
        </button>
        <Container size={PAGE_WIDTH} className={classes.bar}>
          <TopBar />
        </Container>
      </header>
      <Container ref={main} component="main" tabIndex={-1} size={PAGE_WIDTH} className={classes.main}>
        {connection === 'lost' && (
          <Notice tone="bad" icon={Unplug} title={text.lost}>
            {text.lostHelp}
          </Notice>
        )}
        {connection === 'locked' ? (
          <TokenPage />
        ) : (
          <Outage>
            <Outlet />
          </Outage>
        )}
      </Container>
      <ScrollRestoration getKey={({ pathname }) => pathname} />
    </>
  );
}
