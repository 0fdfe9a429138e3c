// The job file for what a server has compiled, and what is shown of it.

import { RESULTS } from '../job/declare.ts';
import { modulesOf, withModules } from '../job/job-source.ts';
import type { ResultFormat, ScriptStep, SqlJob } from '../job/job.ts';
import { digestOf, readPlan } from '../job/plan-text.ts';
import type { Option } from '../parse/query-nodes.ts';
import type { Statement } from '../parse/statement-nodes.ts';
import { explain } from '../plan/explain.ts';
import { withSecretsMasked } from '../session/secrets.ts';
import { shownOptions } from '../tables/options.ts';

export interface Program {
  readonly name: string;
  /** By 'pipeline.name'. */
  readonly isNamed: boolean;
  /** `data` takes the place of `placeholder` after any bundling, which keeps passwords out of the source map. */
  readonly source: string;
  readonly placeholder: string;
  readonly data: string;
  readonly importsFunctions: boolean;
  /** The same for two that do the same, although their plans number their columns differently. */
  readonly digest: string;
  readonly shown: { readonly script: string; readonly hidesSecrets: boolean; readonly plan: string };
}

export interface Parts {
  readonly steps: readonly ScriptStep[];
  readonly format: ResultFormat;
  readonly script: string;
  readonly statements: readonly Statement[];
  readonly givenName: string | undefined;
}

const placeholder = 'MILLRACE_COMPILED_SCRIPT';

export function programOf({ steps, format, script, statements, givenName }: Parts): Program {
  const jobs = steps.filter((step) => 'plan' in step);
  const modules = modulesOf(jobs);
  // The syntax tree has every spelling of an option, and the text also those that are commented out.
  const shown = withSecretsMasked(withoutSecrets(script, statements));
  return {
    name: givenName ?? (jobs.findLast(({ results }) => !results) ?? jobs.at(-1))?.name ?? 'script',
    isNamed: givenName !== undefined,
    source: withModules(modules, 'runScript', placeholder, format),
    placeholder,
    data: Buffer.from(JSON.stringify(steps)).toString('base64'),
    importsFunctions: modules.length > 0,
    digest: digestOf(steps.map((step) => ('plan' in step ? { ...step, plan: undefined } : step))),
    shown: { script: shown, hidesSecrets: shown !== script, plan: jobs.map(planOf).join('\n\n') },
  };
}

export function planOf(job: SqlJob): string {
  const { sinks, settings } = readPlan(job.plan);
  return explain(sinks[0].table.name === RESULTS ? sinks[0].inputs : sinks, settings);
}

function withoutSecrets(script: string, statements: readonly Statement[]): string {
  const quoted = (text: string): string => `'${text.replaceAll("'", "''")}'`;
  let [text, end] = ['', 0];
  for (const { key, value, at } of optionsIn(statements).sort((a, b) => a.at.start - b.at.start)) {
    const [shown] = Object.values(shownOptions({ [key]: value }));
    if (shown === value || at.start < end) continue;
    text += `${script.slice(end, at.start)}${quoted(key)} = ${quoted(shown)}`;
    end = at.end;
  }
  return text + script.slice(end);
}

/** Those of tables, hints and SET alike. */
function optionsIn(node: unknown): Option[] {
  if (typeof node !== 'object' || node === null) return [];
  const { key, value } = node as Partial<Option>;
  if (typeof key === 'string' && typeof value === 'string') return [node as Option];
  return Object.values(node).flatMap(optionsIn);
}
