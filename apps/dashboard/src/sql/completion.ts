import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { schemaCompletionSource } from '@codemirror/lang-sql';
import { syntaxTree } from '@codemirror/language';
import type { SqlTable } from '@millrace/protocol/client';
import { flinkSql } from '../submit/editor/flink-sql.ts';
import { quoterOf } from './quoting.ts';
import { text } from './text.ts';
import type { Names } from './use-names.ts';

const WORD = /[\p{L}\p{N}_]*$/u;
/** Enter takes what is offered, so nothing is offered unasked for one letter or for a name that is being made up. */
const LEAST_TYPED = 2;
const BEFORE_NEW_NAME = /\b(AS|TABLE|VIEW)\s+$/i;

export function complete(context: CompletionContext, names: Names): CompletionResult | null {
  const { state, pos, explicit } = context;
  const line = state.sliceDoc(state.doc.lineAt(pos).from, pos);
  const of = (kind: string): Names['completions'] => names.completions.filter((each) => each.kind === kind);

  const setting = /\b(?:RE)?SET\s+'([^']*)$/i.exec(line)?.[1];
  if (setting !== undefined)
    return { from: pos - setting.length, options: of('setting').map(({ text: label }) => ({ label })) };
  if (/String|Comment|Quoted|Number/.test(syntaxTree(state).resolveInner(pos, -1).name)) return null;

  const [word] = WORD.exec(line.slice(-100))!;
  const [from, before] = [pos - word.length, line.slice(0, line.length - word.length)];
  const quote = quoterOf(names.completions);
  const named = (label: string, detail?: string): Completion => ({ label, detail, apply: quote(label), boost: 1 });
  const columnsOf = ({ columns }: SqlTable): Completion[] => columns.map(({ name, type }) => named(name, type));
  const tables = currentTables(names);

  if (before.endsWith('.')) {
    // It knows the aliases in FROM.
    const schema = Object.fromEntries(tables.map((table) => [table.name.replaceAll('.', '\\.'), columnsOf(table)]));
    const known = schemaCompletionSource({ dialect: flinkSql, schema })(context) as CompletionResult | null;
    return known ?? { from, options: namesInScript(context, from).map((name) => named(name)) };
  }
  if (!explicit && (word.length < LEAST_TYPED || BEFORE_NEW_NAME.test(before.slice(-20)))) return null;

  const known = [
    ...tables.map(({ name, kind }) => named(name, text.objects[kind])),
    ...tables.flatMap(({ name: table, columns }) => columns.map(({ name, type }) => named(name, `${type} · ${table}`))),
    ...of('function').map(({ text: label, detail }) => ({ label, detail })),
  ];
  const taken = new Set(known.map(({ label }) => label));
  const keywords = of('keyword').flatMap(({ text: label }) => (taken.has(label) ? [] : { label }));
  keywords.forEach(({ label }) => taken.add(label));
  const others = namesInScript(context, from).filter((name) => !taken.has(name) && !taken.has(name.toUpperCase()));
  return {
    from,
    options: [...known, ...keywords, ...others.map((name) => named(name))],
    validFor: /^[\p{L}\p{N}_]*$/u,
  };
}

function currentTables({ catalogs, current }: Names): readonly SqlTable[] {
  const { databases = [] } = catalogs.find(({ name }) => name === current.catalog) ?? {};
  return databases.find(({ name }) => name === current.database)?.tables ?? [];
}

/** So that what the script defines is offered before it has run. The name that begins at `except` is left out. */
function namesInScript({ state }: CompletionContext, except: number): string[] {
  const found = new Set<string>();
  syntaxTree(state).iterate({
    enter({ name, from, to }) {
      if (name === 'Identifier' && from !== except) found.add(state.sliceDoc(from, to));
    },
  });
  return [...found];
}
