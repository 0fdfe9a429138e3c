SET 'execution.checkpointing.interval' = '100ms';

CREATE TABLE numbers (n INT) WITH (
  'connector' = 'datagen', 'rows-per-second' = '100', 'scan.parallelism' = '1',
  'fields.n.kind' = 'sequence', 'fields.n.start' = '1', 'fields.n.end' = '300'
);
CREATE TABLE seen (n INT) WITH ('connector' = 'print', 'sink.parallelism' = '1');
CREATE TABLE results (k INT, pairs BIGINT, total INT, earliest INT) WITH ('connector' = 'print', 'sink.parallelism' = '1');

-- Until its input ends, it prints only each number that it reads.
EXECUTE STATEMENT SET BEGIN
  INSERT INTO seen SELECT n FROM numbers;
  INSERT INTO results
    SELECT k, pairs, total, earliest
    FROM (SELECT n % 3 AS k, COUNT(DISTINCT n / 6) AS pairs, SUM(n) AS total, COUNT(*) AS c FROM numbers GROUP BY n % 3)
    JOIN (SELECT n % 3 AS j, n AS earliest FROM numbers WHERE n <= 3) ON k = j
    WHERE c = 100;
END;
