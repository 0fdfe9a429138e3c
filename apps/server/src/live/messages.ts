import { ClientMessage } from '@millrace/protocol';
import { Check } from 'typebox/value';

export const EXPECTED =
  'Expected JSON with a "type" of "subscribe" or "unsubscribe" and a "jobId", of "sample" or "unsample" and also an "edgeId", of "watch" or "unwatch" and a "path", or of "follow" or "unfollow" and a "name"';

export function parseMessage(text: string): ClientMessage | undefined {
  try {
    const message: unknown = JSON.parse(text);
    return Check(ClientMessage, message) ? message : undefined;
  } catch {
    return undefined;
  }
}
