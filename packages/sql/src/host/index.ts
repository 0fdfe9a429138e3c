// SQL for a server, which keeps it in a process apart: a statement can take any time and any memory. Each request
// brings the catalog and the session as JSON and its reply has them as they then are, so that process keeps nothing.

import { Catalog, type CatalogObject, type Path, type StoredCatalog } from '../catalog/catalog.ts';
import { completionsOf } from '../session/completions.ts';
import { Session, type SessionOptions } from '../session/session.ts';
import { shownOptions } from '../tables/options.ts';
import { catalogsOf } from './catalogs.ts';
import { checkScript } from './check.ts';
import { type Fault, faultOf } from './fault.ts';
import { compileScript } from './script.ts';
import { applySettings, runStatement } from './statement.ts';

export type { StoredCatalog } from '../catalog/catalog.ts';
export type { Column, Heading } from './columns.ts';
export type { Program } from './program.ts';
export type { Executed } from './statement.ts';

const TASKS = {
  open: applySettings,
  statement: runStatement,
  script: compileScript,
  check: checkScript,
  completions: completionsOf,
  catalogs: catalogsOf,
};

export type Task = keyof typeof TASKS;
export type InputOf<T extends Task> = Parameters<(typeof TASKS)[T]>[1];
export type OutputOf<T extends Task> = Awaited<ReturnType<(typeof TASKS)[T]>>;

export interface SessionState {
  readonly temporary: readonly CatalogObject[];
  readonly current: Path;
  readonly settings: Readonly<Record<string, string>>;
  /** With passwords hidden. */
  readonly shownSettings: Readonly<Record<string, string>>;
}

export interface Request<T extends Task = Task> {
  readonly task: T;
  readonly input: InputOf<T>;
  /** The text that a fault's line and column are in. */
  readonly script?: string;
  /** Both are new ones if they are left out. */
  readonly catalog?: StoredCatalog;
  readonly session?: SessionState;
  /** What relative paths start from. */
  readonly folder: string;
}

export interface Answer<T extends Task = Task> {
  readonly output: OutputOf<T>;
  readonly session: SessionState;
  /** Only if it has changed. */
  readonly catalog?: StoredCatalog;
}

export type Reply<T extends Task = Task> = Answer<T> | { readonly fault: Fault };

export async function answer(request: Request, signatureOf: SessionOptions['signatureOf']): Promise<Reply> {
  let catalog: StoredCatalog | undefined;
  try {
    const session = new Session({
      catalog: new Catalog(request.catalog, (next) => (catalog = next)),
      folder: request.folder,
      signatureOf,
    });
    const { namespace } = session;
    namespace.temporary.change({ put: request.session?.temporary });
    namespace.current = request.session?.current ?? namespace.current;
    applySettings(session, request.session?.settings ?? {});

    const output = await TASKS[request.task](session, request.input as never);
    const settings = Object.fromEntries(session.settings.entries());
    const state = { temporary: namespace.temporary.all(), current: namespace.current, settings };
    return { output, session: { ...state, shownSettings: shownOptions(settings) }, catalog };
  } catch (error) {
    return { fault: faultOf(error) };
  }
}
