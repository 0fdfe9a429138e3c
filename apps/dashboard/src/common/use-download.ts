import { pathOf, type Api } from '@millrace/protocol/client';
import { useMutation } from '@tanstack/react-query';
import type { MouseEvent } from 'react';
import { client } from '../live/server.ts';
import { serverUrl, token } from '../live/token.ts';

/** Long enough for the browser to have begun to save the file. */
const KEEP_BLOB_MS = 60_000;

interface Download {
  readonly link: { readonly href: string; readonly download: string; readonly onClick: (event: MouseEvent) => void };
  readonly error: Error | null;
}

export type TextRoute = { [Name in keyof Api]: Api[Name] extends { produces: string } ? Name : never }[keyof Api];

/** With no job it is the server's log. */
export function useDownload(jobId: string | undefined, file: 'stdout' | 'stderr' | 'log' | 'dropped'): Download {
  const route = jobId === undefined ? 'GET /jobmanager/log' : (`GET /jobs/:jobId/${file}` as const);
  const name = `${jobId ?? 'server'}-${file}.${file === 'dropped' ? 'jsonl' : 'txt'}`;
  return useDownloadOf(route, { jobId: jobId ?? '' }, name);
}

/** A link cannot send the token, so with one the page fetches the file itself. */
export function useDownloadOf(route: TextRoute, params: Record<string, string>, download: string): Download {
  const parts = { params };
  const save = useMutation({
    async mutationFn() {
      const response = await client.stream(route, parts as never);
      const href = URL.createObjectURL(await response.blob());
      Object.assign(document.createElement('a'), { href, download }).click();
      setTimeout(() => URL.revokeObjectURL(href), KEEP_BLOB_MS);
    },
  });

  function onClick(event: MouseEvent): void {
    if (token === undefined) return;
    event.preventDefault();
    save.mutate();
  }

  return { link: { href: new URL(`.${pathOf(route, parts)}`, serverUrl).href, download, onClick }, error: save.error };
}
