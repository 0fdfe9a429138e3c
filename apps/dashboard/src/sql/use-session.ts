import { useWindowEvent } from '@mantine/hooks';
import { useEffect, useState } from 'react';
import { createSession, type Session } from './session.ts';

/** It ends when the user leaves the page. */
export function useSession(): Session {
  const [session] = useState(createSession);
  useEffect(() => () => session.close(), [session]);
  useWindowEvent('pagehide', () => session.close());
  return session;
}
