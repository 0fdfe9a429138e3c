import { knownKeywords } from '../parse/tokens.ts';
import type { Session } from './session.ts';
import { SETTING_KEYS } from './settings.ts';
import { builtInFunctions } from './show.ts';

export interface Completion {
  readonly kind: 'table' | 'column' | 'function' | 'keyword' | 'setting';
  readonly text: string;
  /** How a function is called, or the table of a column. */
  readonly detail?: string;
}

/** Every word that a statement of this session might use next. */
export function completionsOf({ namespace }: Session): Completion[] {
  const each = (kind: Completion['kind'], texts: readonly string[], detail?: string): Completion[] =>
    texts.map((text) => ({ kind, text, detail }));
  return [
    ...each('table', namespace.namesIn(namespace.current, 'table', 'view')),
    ...namespace.all('table').flatMap(({ table }) =>
      each(
        'column',
        table.columns.map(({ name }) => name),
        table.name,
      ),
    ),
    ...each('function', namespace.namesIn(namespace.current, 'function')),
    ...builtInFunctions().flatMap(({ name, usage }) => each('function', [name], usage)),
    ...each(
      'keyword',
      knownKeywords().filter((keyword) => /^[A-Z]/.test(keyword)),
    ),
    ...each('setting', SETTING_KEYS),
  ];
}
