import { createClient } from '@millrace/protocol/client';
import { QueryClient } from '@tanstack/react-query';
import { writeTo } from './cache.ts';
import { connect } from './connection.ts';

export const client = createClient(new URL('.', location.href).href);

// The server is usually on this machine, and so within reach when the browser has no network.
export const cache = new QueryClient({ defaultOptions: { mutations: { networkMode: 'always' } } });

export const connection = connect(client.liveUrl, writeTo(cache));
