// What a session sees, as a tree.

import { type ObjectOf, type Path, startsWith } from '../catalog/catalog.ts';
import { Compiler } from '../session/compiler.ts';
import type { Session } from '../session/session.ts';
import { columnsOf } from '../session/show.ts';

interface Table {
  readonly name: string;
  readonly kind: 'table' | 'view';
  readonly isTemporary: boolean;
  readonly connector: string | null;
  readonly columns: { name: string; type: string }[];
}

interface Database {
  readonly name: string;
  readonly tables: Table[];
  readonly functions: string[];
}

interface Catalogs {
  readonly current: { catalog: string; database: string };
  readonly catalogs: { name: string; databases: Database[] }[];
}

export async function catalogsOf({ namespace, settings }: Session): Promise<Catalogs> {
  const compiler = new Compiler({ namespace, settings });
  const tables = new Map<Path, Table>();
  for (const object of namespace.all('table', 'view')) {
    const isHidden = namespace.find('table', { parts: object.path }) !== object;
    if (!isHidden) tables.set(object.path, await tableOf(object));
  }

  async function tableOf(object: ObjectOf<'table' | 'view'>): Promise<Table> {
    const { rows } = await columnsOf(object, { compiler }).catch(() => ({ rows: [] }));
    return {
      name: object.path[2],
      kind: object.kind,
      isTemporary: namespace.temporary.get('table', object.path) === object,
      connector: (object.kind === 'table' && object.table.options.connector) || null,
      columns: rows.map(([name, type]) => ({ name: String(name), type: String(type) })),
    };
  }

  const databaseOf = (path: Path): Database => ({
    name: path[1],
    tables: [...tables]
      .flatMap(([own, table]) => (startsWith(own, path) ? [table] : []))
      .sort((a, b) => (a.name < b.name ? -1 : 1)),
    functions: namespace.namesIn(path, 'function'),
  });
  return {
    current: { catalog: namespace.current[0], database: namespace.current[1] },
    catalogs: namespace.namesIn([], 'catalog').map((name) => ({
      name,
      databases: namespace.namesIn([name], 'database').map((database) => databaseOf([name, database])),
    })),
  };
}
