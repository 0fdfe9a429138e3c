import type { LikeOption } from '../parse/statement-nodes.ts';
import { type Span, SqlError } from '../sql-error.ts';
import type { TableColumn, TableDefinition } from '../tables/definition.ts';

type Feature = Exclude<LikeOption['feature'], 'ALL'>;

const OVERWRITABLE: readonly LikeOption['feature'][] = ['GENERATED', 'METADATA', 'OPTIONS', 'WATERMARKS'];
const FEATURES: Readonly<Record<TableColumn['kind'], Feature | undefined>> = {
  physical: undefined,
  computed: 'GENERATED',
  metadata: 'METADATA',
};

/** `CREATE TABLE own LIKE base`, with Flink's rules. */
export function mergedWith(
  own: TableDefinition,
  base: TableDefinition,
  choices: readonly LikeOption[],
  at: Span,
): TableDefinition {
  const misfit = choices.find(({ strategy, feature }) => strategy === 'OVERWRITING' && !OVERWRITABLE.includes(feature));
  if (misfit) throw new SqlError(`Only ${OVERWRITABLE.join(', ')} can be overwritten.`, misfit.at);
  const strategyOf = (feature: Feature): LikeOption['strategy'] =>
    (choices.findLast((choice) => choice.feature === feature) ?? choices.findLast((choice) => choice.feature === 'ALL'))
      ?.strategy ?? (feature === 'OPTIONS' ? 'OVERWRITING' : 'INCLUDING');

  function merged<T>(feature: Feature, what: string, inherited: T | undefined, given: T | undefined): T | undefined {
    const strategy = strategyOf(feature);
    if (strategy === 'INCLUDING' && inherited !== undefined && given !== undefined) {
      const remedy = OVERWRITABLE.includes(feature) ? 'OVERWRITING' : 'EXCLUDING';
      throw new SqlError(`${base.name} has ${what} already. To replace it, add (${remedy} ${feature}).`, at);
    }
    return given ?? (strategy === 'EXCLUDING' ? undefined : inherited);
  }

  const inherited = base.columns.flatMap((column) => {
    const feature = FEATURES[column.kind];
    const given = own.columns.find(({ name, kind }) => name === column.name && kind === column.kind);
    return feature ? (merged(feature, `the column ${column.name}`, column, given) ?? []) : column;
  });
  const keys = Object.keys({ ...base.options, ...own.options });
  const options = keys.flatMap((key) => {
    const [first, second] = [base, own].map((table) =>
      Object.hasOwn(table.options, key) ? table.options[key] : undefined,
    );
    const value = merged('OPTIONS', `the option '${key}'`, first, second);
    return value === undefined ? [] : [[key, value] as const];
  });
  const [basePartitions, ownPartitions] = [base, own].map(({ partitionedBy }) =>
    partitionedBy.length > 0 ? partitionedBy : undefined,
  );
  return {
    ...own,
    columns: [...inherited, ...own.columns.filter((column) => !inherited.includes(column))],
    watermark: merged('WATERMARKS', 'a watermark', base.watermark, own.watermark),
    primaryKey: merged('CONSTRAINTS', 'a primary key', base.primaryKey, own.primaryKey),
    partitionedBy: merged('PARTITIONS', 'partitioning', basePartitions, ownPartitions) ?? [],
    options: Object.fromEntries(options),
  };
}
