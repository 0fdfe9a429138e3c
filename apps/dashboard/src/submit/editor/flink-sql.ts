import { SQLDialect } from '@codemirror/lang-sql';

/** Only for colour, so words that are as often a column's name are left out. The server has those for completion. */
const KEYWORDS = `add after all alter and as asc begin between by case cast catalog catalogs create cross cube cumulate
  current database databases define desc describe descriptor distinct drop else end enforced escape except execute exists
  explain fetch filter following for from full function functions group grouping having hop if in inner insert intersect
  interval into is jobs join key lateral left like limit match match_recognize measures metadata natural not of offset on
  or order outer over overwrite partition partitioned pattern per preceding primary range replace reset right rollup rows
  select set sets show similar skip statement system_time table tables temporary then to try_cast tumble unbounded union
  unnest use using values view views virtual watermark when where window with within`;

const TYPES = `array bigint binary boolean bytes char date decimal double float int integer map multiset numeric row
  smallint string time timestamp timestamp_ltz tinyint varbinary varchar`;

const spaced = (words: string): string => words.replace(/\s+/g, ' ');

export const flinkSql = SQLDialect.define({
  keywords: spaced(KEYWORDS),
  types: spaced(TYPES),
  identifierQuotes: '`',
  caseInsensitiveIdentifiers: true,
});
