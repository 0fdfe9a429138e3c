import type { FunctionSignature } from '../functions/user.ts';
import { SqlError } from '../sql-error.ts';
import type { TableDefinition } from '../tables/definition.ts';

/** `[catalog]`, `[catalog, database]` or `[catalog, database, name]`. A system function has only its name. */
export type Path = readonly string[];

export interface FunctionReference {
  /** An absolute path, or a package. */
  readonly module: string;
  readonly name: string;
}

export type CatalogObject = { readonly path: Path } & (
  | { readonly kind: 'catalog' | 'database'; readonly comment?: string; readonly options: TableDefinition['options'] }
  | { readonly kind: 'table'; readonly table: TableDefinition }
  | {
      readonly kind: 'view';
      readonly query: string;
      readonly columns?: readonly string[];
      readonly comment?: string;
      /** The database in which the names in its query are found. */
      readonly scope: Path;
    }
  /** One that code has registered has no reference. */
  | { readonly kind: 'function'; readonly signature: FunctionSignature; readonly reference?: FunctionReference }
);

export type ObjectOf<Kind extends CatalogObject['kind']> = CatalogObject & { readonly kind: Kind };

/** JSON. A change that old readers would misread needs a new version. */
export interface StoredCatalog {
  readonly version: number;
  readonly objects: readonly CatalogObject[];
}

const VERSION = 1;
export const DEFAULT_DATABASE: Path = ['default_catalog', 'default_database'];

const NEW_CATALOG: StoredCatalog = {
  version: VERSION,
  objects: [
    { kind: 'catalog', path: DEFAULT_DATABASE.slice(0, 1), options: {} },
    { kind: 'database', path: DEFAULT_DATABASE, options: {} },
  ],
};

/** Tables and views share their names. Functions have their own, in which case does not count. */
function keyOf(kind: CatalogObject['kind'], path: Path): string {
  return JSON.stringify(kind === 'function' ? [null, ...path.slice(0, -1), path.at(-1)!.toUpperCase()] : path);
}

export const startsWith = (path: Path, start: Path): boolean => start.every((part, i) => part === path[i]);

/** Sessions may share one. Its objects never change: a statement replaces them. */
export class Catalog {
  private objects: ReadonlyMap<string, CatalogObject>;
  private readonly store: ((next: StoredCatalog) => void) | undefined;

  /** `store` is called before each change counts, so one that it cannot keep does not happen. */
  constructor({ version, objects }: StoredCatalog = NEW_CATALOG, store?: (next: StoredCatalog) => void) {
    if (version !== VERSION)
      throw new SqlError(`The catalog has version ${version}, and this millrace reads ${VERSION}.`);
    this.objects = new Map(objects.map((object) => [keyOf(object.kind, object.path), object]));
    this.store = store;
  }

  static empty(): Catalog {
    return new Catalog({ version: VERSION, objects: [] });
  }

  /** Asked for a table, it may give a view, and the reverse. */
  get(kind: CatalogObject['kind'], path: Path): CatalogObject | undefined {
    return this.objects.get(keyOf(kind, path));
  }

  all(): CatalogObject[] {
    return [...this.objects.values()];
  }

  change({ remove = [], put = [] }: { remove?: readonly CatalogObject[]; put?: readonly CatalogObject[] }): void {
    const next = new Map(this.objects);
    for (const { kind, path } of remove) next.delete(keyOf(kind, path));
    for (const object of put) next.set(keyOf(object.kind, object.path), object);
    this.store?.({ version: VERSION, objects: [...next.values()] });
    this.objects = next;
  }
}
