import { serialize } from 'node:v8';
import { hideSecretsInJson, hideSecretsInReport } from '@millrace/core';
import type { Call, Report } from '@millrace/runtime/hosting';
import type { Connection } from '../wire/connection.ts';
import type { NoteOf } from '../wire/notes.ts';
import { COORDINATOR } from '../wire/packets.ts';

export function report(jvm: Connection, news: Report, more?: Omit<NoteOf<'report'>, 'type'>): void {
  jvm.tell(COORDINATOR, { type: 'report', ...more }, serialize(withoutSecrets(news)));
}

/** The coordinator does not know a secret that only a step's function has read. */
function withoutSecrets(news: Report): Report {
  if (news.type === 'failed') return hideSecretsInReport({ ...news, cause: undefined });
  if (news.type === 'warning') return hideSecretsInReport(news);
  return news.type === 'call' ? { ...news, call: callWithoutSecrets(news.call) } : news;
}

function callWithoutSecrets(call: Call): Call {
  if (call.type !== 'store-dropped') return call;
  const records = call.records.map(({ json, ...about }) => ({
    ...hideSecretsInReport(about),
    json: hideSecretsInJson(json),
  }));
  return { ...call, records };
}
