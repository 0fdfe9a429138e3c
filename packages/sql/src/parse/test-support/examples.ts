/** Each line is a text, then `⟶`, then what it should give. */
const pairs = (lines: string) =>
  lines
    .trim()
    .split('\n')
    .map((line) => line.split(' ⟶ ').map((side) => side.trim().replaceAll('´', '`')) as [string, string]);

export const EXPRESSIONS = pairs(String.raw`
1 + 2 * 3 - 4 % 5 ⟶ (- (+ 1 (* 2 3)) (% 4 5))
a + b || c ⟶ (+ a (|| b c))
-1 - -x * +.5e3 ⟶ (- -1 (* (NEGATE x) .5e3))
- -1 ⟶ (NEGATE -1)
a OR b AND NOT c AND d OR e ⟶ (OR a (AND b (NOT c) d) e)
NOT a != b IS NOT NULL ⟶ (NOT (NOT (IS NULL (<> a b))))
a = b IN (1, 2) ⟶ (= a (IN b 1 2))
a NOT BETWEEN 1 AND 2 + 3 AND b BETWEEN SYMMETRIC 2 AND 1 ⟶ (AND (NOT (BETWEEN a 1 (+ 2 3))) (BETWEEN SYMMETRIC b 2 1))
a LIKE 'x' ESCAPE '!' OR a NOT SIMILAR TO 'y' ⟶ (OR (LIKE a 'x' '!') (NOT (SIMILAR TO a 'y')))
a IS NOT DISTINCT FROM b OR c IS UNKNOWN OR d IS FALSE ⟶ (OR (NOT (IS DISTINCT FROM a b)) (IS NULL c) (IS FALSE d))
(a, b) OVERLAPS (c, d) ⟶ (OVERLAPS a b c d)
CASE x WHEN 1, 2 THEN 'a' WHEN 3 THEN 'b' END ⟶ (CASE (OR (= x 1) (= x 2)) 'a' (= x 3) 'b' null)
CASE WHEN a THEN TRUE ELSE FALSE END ⟶ (CASE a true false)
t.´a.b´.´x´´y´[1].z ⟶ field{operand=(ITEM t.a.b.x´y 1) field=z}
temp + delay + date + time + type + state + user + value + count + interval + left + größe ⟶ (+ (+ (+ (+ (+ (+ (+ (+ (+ (+ (+ temp delay) date) time) type) state) user) value) count) interval) left) größe)
ROW(ARRAY[1], MAP['a', NULL], array, cast) ⟶ (ROW (ARRAY 1) (MAP 'a' null) array cast)
f('it''s', 'a\b', E'a\tb\x41\101\u00e9\'', U&'\00e9\+01F600\\', U&'#0041' UESCAPE '#') ⟶ (F 'it's' 'a\b' 'a${'\t'}bAAé'' 'é😀\' 'A')
x'0aFF' ⟶ literal{type=binary value={0=10 1=255}}
TIMESTAMP WITH LOCAL TIME ZONE '2020-01-01 00:00:00' ⟶ literal{type=timestamp_ltz value=2020-01-01 00:00:00}
DATE '2020-01-01' ⟶ literal{type=date value=2020-01-01}
INTERVAL -'1 2:3:4' DAY(3) TO SECOND(6) ⟶ (NEGATE literal{type=interval value=1 2:3:4 qualifier={from=DAY to=SECOND precision=3 fractionalPrecision=6}})
INTERVAL 5 minutes ⟶ literal{type=interval value=5 qualifier={from=MINUTE}}
TRY_CAST(a AS dec(5, 2)) ⟶ try_cast{operand=a type=DECIMAL(5,2)}
f(SUBSTRING(a FROM 1 FOR 2), substring(a, 1), POSITION(a IN b FROM 2)) ⟶ (F (SUBSTRING a 1 2) (SUBSTRING a 1) (POSITION a b 2))
OVERLAY(a PLACING b FROM 1) ⟶ (OVERLAY a b 1)
f(TRIM(a), TRIM(LEADING FROM a), TRIM('x' FROM a)) ⟶ (F (TRIM :BOTH ' ' a) (TRIM :LEADING ' ' a) (TRIM :BOTH 'x' a))
f(EXTRACT(dow FROM t), CEILING(t TO DAY), FLOOR(x), TIMESTAMPADD(SQL_TSI_WEEK, 1, t)) ⟶ (F (EXTRACT :DOW t) (CEIL t :DAY) (FLOOR x) (TIMESTAMPADD :WEEK 1 t))
f(current_date, ´current_date´, CURRENT_TIMESTAMP(3)) ⟶ (F (CURRENT_DATE) current_date (CURRENT_TIMESTAMP 3))
COUNT(*) FILTER (WHERE a) / count(DISTINCT a, b) ⟶ (/ (COUNT * filter=a) (COUNT a b distinct))
db.f(1, b => 2) ⟶ (DB.F 1 2 argumentNames=[undefined b])
LAG(a) IGNORE NULLS OVER w ⟶ (LAG a nulls=IGNORE over={base=w})
f(a) WITHIN GROUP (ORDER BY b) ⟶ (F a withinGroup=[b])
SUM(a) OVER (PARTITION BY b ORDER BY c DESC NULLS LAST ROWS 2 PRECEDING) ⟶ (SUM a over={partitionBy=[b] orderBy=[{expression=c descending nulls=LAST}] frame={unit=ROWS start={side=PRECEDING offset=2} end={side=CURRENT ROW}}})
SUM(a) OVER (w RANGE BETWEEN UNBOUNDED PRECEDING AND 1 FOLLOWING) ⟶ (SUM a over={base=w frame={unit=RANGE start={side=PRECEDING} end={side=FOLLOWING offset=1}}})
((SELECT 1) + 2) ⟶ (+ subquery{form=scalar query=select{items=[1]}} 2)
a NOT IN ((SELECT 1) UNION SELECT 2) ⟶ (NOT subquery{form=in operand=a query=set-operation{operator=UNION inputs=[select{items=[1]} select{items=[2]}]}})
EXISTS (SELECT 1) AND a > ANY (SELECT 2) ⟶ (AND subquery{form=exists query=select{items=[1]}} subquery{form=some operand=a comparison=> query=select{items=[2]}})
a IS NOT JSON OR a IS JSON ARRAY ⟶ (OR (NOT (IS JSON a :VALUE)) (IS JSON a :ARRAY))
JSON_EXISTS(a, '$' TRUE ON ERROR) ⟶ (JSON_EXISTS a '$' :TRUE)
JSON_VALUE(a, '$' RETURNING INT NULL ON EMPTY DEFAULT 1 ON ERROR) ⟶ (JSON_VALUE a '$' :NULL null :DEFAULT 1 returning=INT)
JSON_QUERY(a, '$' WITH CONDITIONAL ARRAY WRAPPER EMPTY OBJECT ON ERROR) ⟶ (JSON_QUERY a '$' :CONDITIONAL :NULL :EMPTY OBJECT)
JSON_OBJECT(KEY 'a' VALUE 1, key VALUE NULL, 'c': 3 ABSENT ON NULL) ⟶ (JSON_OBJECT :ABSENT 'a' 1 key null 'c' 3)
f(JSON_ARRAY(), JSON_ARRAY(NULL NULL ON NULL), JSON_OBJECT(ABSENT ON NULL)) ⟶ (F (JSON_ARRAY :ABSENT) (JSON_ARRAY :NULL null) (JSON_OBJECT :ABSENT))
JSON_ARRAYAGG(a) FILTER (WHERE b) ⟶ (JSON_ARRAYAGG :ABSENT a filter=b)
FINAL LAST(A.x) ⟶ (FINAL (LAST A.x))
a */* b */ c -- d ⟶ (* a c)
`);

export const TYPES = pairs(`
integer NOT NULL ARRAY ⟶ ARRAY<element=INT!>
MAP<STRING, ARRAY<DOUBLE PRECISION NULL>> NOT NULL ⟶ MAP<key=STRING value=ARRAY<element=DOUBLE>>!
ROW<a CHAR VARYING(3) 'note', type ROW(b BYTES)> ⟶ ROW<fields=[{name=a type=VARCHAR(3) comment=note} {name=type type=ROW<fields=[{name=b type=BYTES}]>}]>
TIMESTAMP(3) WITH LOCAL TIME ZONE ⟶ TIMESTAMP_LTZ(3)
TIME WITHOUT TIME ZONE ⟶ TIME
MULTISET<INTERVAL YEAR TO MONTH> ⟶ MULTISET<element=INTERVAL<qualifier={from=YEAR to=MONTH}>>
`);

export const QUERIES = pairs(`
SELECT /*+ STATE_TTL('a' = '1d'), BROADCAST(b) */ DISTINCT t.*, a b, c AS left ⟶ select{hints=[{name=STATE_TTL options=[{key=a value=1d}]} {name=BROADCAST args=[b]}] distinct items=[t.* {expression=a alias=b} {expression=c alias=left}]}
SELECT 1 WHERE a GROUP BY (), (a), ROLLUP (a, (b, c)), GROUPING SETS (CUBE (d), ()) HAVING e ⟶ select{items=[1] where=a groupBy=[group-list{} a rollup{items=[a group-list{items=[b c]}]} grouping-sets{items=[cube{items=[d]} group-list{}]}] having=e}
SELECT 1 FROM t WINDOW w AS (ORDER BY a) QUALIFY b ⟶ select{items=[1] from=table{name=t} windows=[{name=w window={orderBy=[a]}}] qualify=b}
VALUES (1, 2), ROW(3), 4, (ROW(5, 6)) ⟶ values{rows=[{values=[1 2]} {values=[3]} {values=[4]} {values=[(ROW 5 6)]}]}
SELECT 1 UNION ALL SELECT 2 UNION ALL SELECT 3 INTERSECT SELECT 4 EXCEPT SELECT 5 ⟶ set-operation{operator=EXCEPT inputs=[set-operation{operator=UNION all inputs=[select{items=[1]} select{items=[2]} set-operation{operator=INTERSECT inputs=[select{items=[3]} select{items=[4]}]}]} select{items=[5]}]}
WITH w (a) AS (SELECT 1) TABLE w ORDER BY a LIMIT 0 OFFSET 2 ⟶ with{tables=[{name=w columns=[a] query=select{items=[1]}}] body=ordered{query=select{items=[*] from=table{name=w}} orderBy=[a] limit=0 offset=2}}
SELECT a OFFSET 1 ROW FETCH NEXT ROW ONLY ⟶ ordered{query=select{items=[a]} limit=1 offset=1}
`);

export const RELATIONS = pairs(`
'events.csv' e ⟶ file{path=events.csv alias={name=e}}
a, b LEFT OUTER JOIN c USING (x) NATURAL FULL JOIN d ⟶ join{type=FULL left=join{type=LEFT left=join{type=CROSS left=table{name=a} right=table{name=b}} right=table{name=c} using=[x]} right=table{name=d} natural}
((SELECT 1) a JOIN b /*+ OPTIONS('k' = 'v') */ FOR SYSTEM_TIME AS OF a.t AS c ON x) ⟶ join{type=INNER left=derived{query=select{items=[1]} alias={name=a}} right=table{name=b hints=[{name=OPTIONS options=[{key=k value=v}]}] asOf=a.t alias={name=c}} on=x}
a OUTER APPLY LATERAL TABLE(f(x)) AS t (y, z) ⟶ join{type=LEFT left=table{name=a} right=table-function{call=(F x) lateral alias={name=t columns=[y z]}} on=true}
LATERAL (SELECT 1) ⟶ derived{query=select{items=[1]} lateral}
a CROSS JOIN UNNEST(x) WITH ORDINALITY u ⟶ join{type=CROSS left=table{name=a} right=unnest{args=[x] withOrdinality alias={name=u}}}
TABLE(SESSION(TABLE t PARTITION BY (a, b), DESCRIPTOR(ts), g)) ⟶ table-function{call=(SESSION table-argument{query=select{items=[*] from=table{name=t}} partitionBy=[a b]} descriptor{columns=[ts]} g)}
TUMBLE(DATA => (SELECT 1), SIZE => s) ⟶ table-function{call=(TUMBLE table-argument{query=select{items=[1]}} s argumentNames=[DATA SIZE])}
t MATCH_RECOGNIZE (PARTITION BY k ORDER BY ts MEASURES A.x AS y ALL ROWS PER MATCH AFTER MATCH SKIP TO B PATTERN (A B{2,}?) WITHIN w SUBSET U = (A, B) DEFINE A AS p) m ⟶ match-recognize{partitionBy=[k] orderBy=[ts] measures=[{name=y expression=A.x}] allRows skip={to=LAST variable=B} pattern=sequence{parts=[variable{name=A} repeat{pattern=variable{name=B} min=2 max=Infinity reluctant}]} within=w subsets=[{name=U variables=[A B]}] define=[{name=A expression=p}] alias={name=m} input=table{name=t}}
t MATCH_RECOGNIZE (PATTERN (^ A {- B -} | PERMUTE(C, D){,3} $) DEFINE A AS p) ⟶ match-recognize{pattern=alternation{parts=[sequence{parts=[start{} variable{name=A} exclude{pattern=variable{name=B}}]} sequence{parts=[repeat{pattern=permute{parts=[variable{name=C} variable{name=D}]} min=0 max=3} end{}]}]} define=[{name=A expression=p}] input=table{name=t}}
`);

export const STATEMENTS = pairs(`
CREATE TEMPORARY TABLE IF NOT EXISTS d.t (a INT PRIMARY KEY NOT ENFORCED COMMENT 'x', b AS a + 1, watermark INT METADATA FROM 'k' VIRTUAL, WATERMARK FOR b AS b) ⟶ create-table{temporary columns=[physical{name=a type=INT comment=x} computed{name=b expression=(+ a 1)} metadata{name=watermark type=INT key=k virtual}] name=d.t ifNotExists watermark={column=b expression=b} primaryKey={columns=[a]}}
CREATE TABLE t (CONSTRAINT k PRIMARY KEY (a, b) NOT ENFORCED) COMMENT 'c' DISTRIBUTED BY HASH (a) INTO 4 BUCKETS PARTITIONED BY (b) WITH ('k' = '') LIKE u (EXCLUDING ALL INCLUDING OPTIONS) ⟶ create-table{name=t primaryKey={name=k columns=[a b]} like={table=u options=[{strategy=EXCLUDING feature=ALL} {strategy=INCLUDING feature=OPTIONS}]} comment=c distribution={algorithm=HASH columns=[a] buckets=4} partitionedBy=[b] options=[{key=k value=}]}
CREATE OR REPLACE TABLE t (b, a) AS SELECT 1 ⟶ create-table{name=t columnOrder=[b a] query=select{items=[1]} replace=any}
REPLACE TABLE t AS SELECT 1 ⟶ create-table{name=t query=select{items=[1]} replace=existing}
CREATE TEMPORARY VIEW v (a) COMMENT 'c' AS SELECT 1 ⟶ create-view{name=v temporary columns=[a] comment=c query=select{items=[1]}}
CREATE TEMPORARY SYSTEM FUNCTION f AS './m.ts#f' LANGUAGE typescript ⟶ create-function{name=f temporary system body={reference=./m.ts#f language=TYPESCRIPT}}
CREATE CATALOG c WITH ('type' = 'x') ⟶ create-catalog{name=c options=[{key=type value=x}]}
DROP DATABASE IF EXISTS d CASCADE ⟶ drop{object=database ifExists name=d cascade}
DROP TEMPORARY VIEW v ⟶ drop{temporary object=view name=v}
ALTER TABLE t ADD (a INT AFTER b, c AS 1 FIRST) ⟶ alter{object=table name=t action=add{columns=[physical{name=a type=INT} computed{name=c expression=1}] positions=[{column=a after=b} {column=c}]}}
ALTER TABLE t MODIFY DISTRIBUTION INTO 2 BUCKETS ⟶ alter{object=table name=t action=distribute{distribution={buckets=2}}}
ALTER TABLE t RENAME a TO b ⟶ alter{object=table name=t action=rename-column{column=a to=b}}
ALTER TABLE t DROP (a, b) ⟶ alter{object=table name=t action=drop-columns{columns=[a b]}}
ALTER TABLE t RESET ('k') ⟶ alter{object=table name=t action=reset{keys=[k]}}
ALTER VIEW v RENAME TO w ⟶ alter{object=view name=v action=rename{to=w}}
ALTER VIEW v AS SELECT 1 ⟶ alter{object=view name=v action=query{query=select{items=[1]}}}
ALTER FUNCTION f AS 'm#g' ⟶ alter{object=function name=f action=body{body={reference=m#g}}}
INSERT OVERWRITE t PARTITION (p = 1) (a) SELECT 1 ⟶ insert{table=t overwrite partition=[{column=p value=1}] columns=[a] query=select{items=[1]}}
EXECUTE INSERT INTO t (SELECT 1) ⟶ insert{table=t query=select{items=[1]}}
EXECUTE STATEMENT SET BEGIN INSERT INTO t SELECT 1; INSERT INTO u SELECT 2; END ⟶ statement-set{inserts=[insert{table=t query=select{items=[1]}} insert{table=u query=select{items=[2]}}]}
BEGIN STATEMENT SET; INSERT INTO t SELECT CASE WHEN a THEN 1 END; END ⟶ statement-set{inserts=[insert{table=t query=select{items=[(CASE a 1 null)]}}]}
EXPLAIN CHANGELOG_MODE, PLAN_ADVICE SELECT 1 ⟶ explain{details=[CHANGELOG_MODE PLAN_ADVICE] statement=query{query=select{items=[1]}}}
EXPLAIN PLAN FOR (SELECT 1) ⟶ explain{statement=query{query=select{items=[1]}}}
SET 'a.b' = 'c' ⟶ set{option={key=a.b value=c}}
SET table.exec.mini-batch.allow-latency=5s ⟶ set{option={key=table.exec.mini-batch.allow-latency value=5s}}
RESET ⟶ reset{}
USE CATALOG c ⟶ use{object=catalog name=c}
USE catalog ⟶ use{object=database name=catalog}
SHOW COLUMNS IN t NOT ILIKE 'a%' ⟶ show{what=COLUMNS from=t like={pattern=a% negated ignoreCase}}
SHOW CURRENT DATABASE ⟶ show{what=CURRENT DATABASE}
SHOW CREATE VIEW v ⟶ show-create{object=view name=v}
DESC job ⟶ describe{object=table name=job}
DESCRIBE FUNCTION EXTENDED f ⟶ describe{object=function name=f extended}
STOP JOB 'a' WITH SAVEPOINT WITH DRAIN ⟶ stop-job{id=a savepoint drain}
`);

/** The fault is at the mark, which is taken out before parsing. */
export const FAULTS = pairs(String.raw`
▶SELCT a FROM t ⟶ Expected a statement, but found "SELCT". Did you mean SELECT?
SELECT a FORM ▶t ⟶ Expected the end of the statement, but found "t". Did you mean FROM for "FORM"?
SELECT a FROM t WHER ▶a > 1 ⟶ Expected the end of the statement, but found "a". Did you mean WHERE for "WHER"?
SELECT a b ▶c FROM t ⟶ Expected the end of the statement, but found "c". Is a comma missing?
SELECT 'a' ▶'b' ⟶ Expected the end of the statement, but found 'b'. Is a comma missing?
SELECT a, ▶FROM t ⟶ Expected an expression, but found "FROM". Remove the comma before it.
SELECT a, ▶order FROM t ⟶ Expected an expression, but found "order". ORDER is a reserved word: as a name, write it ´order´.
CREATE TABLE t (a INT ▶b INT) ⟶ Expected ")", but found "b". Is a comma missing?
CREATE TABLE t (a ▶STRNG) ⟶ Expected a type, but found "STRNG". Did you mean STRING?
CREATE TABLE t (a INT, PRIMARY KEY (a)▶) ⟶ Expected NOT ENFORCED, since keys are trusted and not checked, but found ")".
CREATE TABLE t (▶a, b) ⟶ The column a needs a type.
CREATE TABLE t (a ▶INT(11)) ⟶ INT takes no parameters.
CREATE TABLE t (WATERMARK FOR a AS a, ▶WATERMARK FOR b AS b) ⟶ A table has at most one watermark.
SELECT 1 ▶SELECT 2 ⟶ Expected the end of the statement, but found "SELECT". Is a semicolon missing before it?
SELECT (1 +▶; SELECT 2 ⟶ Expected an expression, but the statement ends here.
SELECT * FROM a JOIN b ▶WHERE x ⟶ Expected ON or USING, but found "WHERE".
SELECT * FROM t WHERE a = ▶"x" ⟶ Double quotes mean nothing in Flink SQL. Write a string as 'text' and a name as ´name´.
SELECT ▶'a; SELECT 1 ⟶ This string is never closed.
SELECT 1 ▶/* a ⟶ This comment is never closed.
SELECT ▶0x1F ⟶ A number runs into a word here. A name that starts with a digit needs back-quotes.
SELECT ▶x'123' ⟶ A binary string holds two hexadecimal digits for each byte.
SELECT ▶U&'\12' ⟶ This string has an escape that stands for no character.
SELECT EXTRACT(▶MINTE FROM t) ⟶ "MINTE" is not a unit of time. Did you mean MINUTE?
SELECT INTERVAL '1' ▶HOUR TO DAY ⟶ There is no interval HOUR TO DAY.
SELECT a LIMIT ▶1.5 ⟶ Expected a whole number up to 9007199254740991.
BEGIN STATEMENT SET; INSERT INTO t SELECT 1; ▶SELECT 2; END ⟶ Expected INSERT or END, but found "SELECT".
▶ADD JAR 'a.jar' ⟶ ADD JAR is not supported.
▶DELETE FROM t ⟶ DELETE is not supported.
CREATE ▶MODEL m ⟶ Models are not supported.
WITH ▶RECURSIVE r AS (SELECT 1) SELECT 1 ⟶ WITH RECURSIVE is not supported.
SELECT * FROM a ▶SEMI JOIN b ON x ⟶ SEMI JOIN is not supported.
SELECT * FROM a ▶TABLESAMPLE SYSTEM(5) ⟶ TABLESAMPLE is not supported.
`);
