import type { Identifier } from '../parse/expression-nodes.ts';
import type { ObjectKind } from '../parse/statement-nodes.ts';
import { didYouMean, type Span, SqlError } from '../sql-error.ts';
import { Catalog, type CatalogObject, DEFAULT_DATABASE, type ObjectOf, type Path, startsWith } from './catalog.ts';

type Named = Pick<Identifier, 'parts'> & { readonly at?: Span };

const DEPTHS: Readonly<Record<ObjectKind, number>> = { catalog: 1, database: 2, table: 3, view: 3, function: 3 };

/** The objects that one session sees: its temporary ones, and behind them the lasting ones. */
export class Namespace {
  readonly lasting: Catalog;
  readonly temporary = Catalog.empty();
  /** The database that USE chose. */
  current = DEFAULT_DATABASE;

  constructor(lasting: Catalog) {
    this.lasting = lasting;
  }

  holder(isTemporary: boolean): Catalog {
    return isTemporary ? this.temporary : this.lasting;
  }

  pathOf(kind: ObjectKind, { parts, at }: Named, scope = this.current): Path {
    const missing = DEPTHS[kind] - parts.length;
    if (missing < 0) throw new SqlError(`${parts.join('.')} has too many parts for the name of a ${kind}.`, at);
    return [...scope.slice(0, missing), ...parts];
  }

  /** The path for a new object, whose database or catalog must exist. */
  newPath(kind: ObjectKind, name: Named): Path {
    const path = this.pathOf(kind, name);
    if (path.length > 1)
      this.require(path.length === 2 ? 'catalog' : 'database', { ...name, parts: path.slice(0, -1) });
    return path;
  }

  find(kind: ObjectKind, name: Named, scope?: Path): CatalogObject | undefined {
    const path = this.pathOf(kind, name, scope);
    const system = kind === 'function' && name.parts.length === 1 ? this.temporary.get(kind, name.parts) : undefined;
    return system ?? this.temporary.get(kind, path) ?? this.lasting.get(kind, path);
  }

  require(kind: 'table' | 'view', name: Named, scope?: Path): ObjectOf<'table' | 'view'>;
  require<Kind extends ObjectKind>(kind: Kind, name: Named, scope?: Path): ObjectOf<Kind>;
  require(kind: ObjectKind, name: Named, scope?: Path): CatalogObject {
    const found = this.find(kind, name, scope);
    if (found) return found;
    const kinds: ObjectKind[] = kind === 'table' ? ['table', 'view'] : [kind];
    const known = this.namesIn(this.pathOf(kind, name, scope).slice(0, -1), ...kinds);
    throw new SqlError(`There is no ${kind} ${name.parts.join('.')}.${didYouMean(name.parts.at(-1)!, known)}`, name.at);
  }

  /** Those that are temporary come last. */
  all<Kind extends ObjectKind>(...kinds: Kind[]): ObjectOf<Kind>[] {
    const objects = [...this.lasting.all(), ...this.temporary.all()];
    return objects.filter((object): object is ObjectOf<Kind> => (kinds as ObjectKind[]).includes(object.kind));
  }

  namesIn(parent: Path, ...kinds: ObjectKind[]): string[] {
    const isWithin = ({ kind, path }: CatalogObject): boolean =>
      startsWith(path, parent) || (kind === 'function' && path.length === 1);
    return [
      ...new Set(
        this.all(...kinds)
          .filter(isWithin)
          .map(({ path }) => path.at(-1)!),
      ),
    ].sort();
  }
}
