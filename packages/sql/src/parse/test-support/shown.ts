import { locate, SqlError } from '../../sql-error.ts';
import { parseScript } from '../parse.ts';

/** A tree on one line, without spans and without what is absent, false or empty. */
export function shown(node: any): string {
  if (Array.isArray(node)) return `[${node.map(shown).join(' ')}]`;
  if (typeof node !== 'object' || node === null) return String(node);
  const { kind, ...rest } = node;
  const fields = (...omitted: string[]) =>
    Object.entries<any>(rest)
      .filter(([key, value]) => !['at', ...omitted].includes(key) && !(Array.isArray(value) && value.length === 0))
      .filter(([, value]) => value !== undefined && value !== false)
      .map(([key, value]) => (value === true ? key : `${key}=${shown(value)}`));
  if ('text' in node) return node.text;
  if (kind === 'identifier') return node.parts.join('.');
  if (kind === 'star') return [...node.qualifier, '*'].join('.');
  if (kind === 'symbol') return `:${node.name}`;
  if (kind === 'literal' && node.type === 'null') return 'null';
  if (kind === 'literal' && node.type === 'string') return `'${node.value}'`;
  if (kind === 'literal' && ['number', 'boolean'].includes(node.type)) return String(node.value);
  if (kind === 'call')
    return `(${[node.name, ...node.args.map(shown), ...fields('name', 'args', 'written')].join(' ')})`;
  if ('parameters' in node) {
    const parameters = node.parameters.length > 0 ? `(${node.parameters})` : '';
    const inner = fields('name', 'parameters', 'nullable');
    return `${node.name}${parameters}${inner.length > 0 ? `<${inner.join(' ')}>` : ''}${node.nullable ? '' : '!'}`;
  }
  if (!kind && fields().length === 1 && node.expression) return shown(node.expression);
  return `${kind ?? ''}{${fields().join(' ')}}`;
}

export function faultOf(script: string): SqlError {
  try {
    parseScript(script);
  } catch (error) {
    if (error instanceof SqlError) return locate(error, script);
    throw error;
  }
  throw new Error(`No fault was found in ${script}`);
}
