import { API, type Route } from '../../packages/protocol/src/index.ts';
import { code, page, table } from './markdown.ts';

const TOKENS: Record<Route['access'], string> = { open: 'None', read: 'Read-only', data: 'Full', write: 'Full' };

export function routesPage(): string {
  const pathFirst = (name: string): string => name.split(' ').reverse().join(' ');
  const rows = Object.entries<Route>(API)
    .sort(([a], [b]) => (pathFirst(a) < pathFirst(b) ? -1 : 1))
    .map(([name, { summary, access, query }]) => {
      const parameters = Object.keys(query?.properties ?? {}).map(code);
      return [code(name), summary, parameters.join(', '), TOKENS[access]];
    });
  return page(
    'Routes',
    '[REST API](../rest.md) explains them, and `GET /openapi.json` has the schema of each body and reply. The last\n' +
      'column applies to a server with [tokens](../security.md#tokens).',
    table(['Route', 'Purpose', 'Query', 'Token'], rows),
  );
}
