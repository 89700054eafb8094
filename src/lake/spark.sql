-- Tables that Spark writes. "READ table AS name" stores the rows that Spark reads back.
CREATE TEMPORARY VIEW source AS
SELECT id, CAST(id % 7 AS INT) AS small, CAST(id / 4 AS FLOAT) AS ratio,
  CASE WHEN id % 11 > 0 THEN concat('né ', id % 13) END AS name,
  CAST(id * 1.25 - 100 AS DECIMAL(9,2)) AS price, CAST(id * 1e17 AS DECIMAL(30,4)) AS huge,
  date_add(DATE '2024-02-27', CAST(id % 4 AS INT)) AS day,
  timestamp_micros(1709251200000000 + id * 600000007) AS seen,
  CAST(timestamp_micros(id * 999999937) AS TIMESTAMP_NTZ) AS clock, id % 2 = 0 AS even,
  CAST(concat('b', id) AS BINARY) AS raw,
  CASE WHEN id % 5 > 0 THEN named_struct('x', CAST(id AS INT), 'y', concat('y', id)) END AS point,
  array(named_struct('n', CAST(id AS INT), 'tag', 't'), NULL) AS items,
  map('k', named_struct('a', CAST(id AS INT))) AS labels, map(CAST(id AS INT), 'v') AS codes
FROM range(0, 600, 1, 1);

-- Delta: deletion vectors over several row groups, with checkpoints.
CREATE TABLE delta.`/tmp/warehouse/delta_vectors` USING delta
TBLPROPERTIES (delta.enableDeletionVectors = true, delta.checkpointInterval = 2) AS SELECT * FROM source;
READ delta.`/tmp/warehouse/delta_vectors` AS delta_vectors@0;
DELETE FROM delta.`/tmp/warehouse/delta_vectors` WHERE id % 9 = 0 OR id BETWEEN 190 AND 320;
UPDATE delta.`/tmp/warehouse/delta_vectors` SET name = 'changed' WHERE id % 50 = 1;
DELETE FROM delta.`/tmp/warehouse/delta_vectors` WHERE id = 599;
READ delta.`/tmp/warehouse/delta_vectors` AS delta_vectors;

-- Delta: columns mapped by name, then renamed, dropped, added again and widened.
CREATE TABLE delta.`/tmp/warehouse/delta_names` USING delta PARTITIONED BY (day, even)
TBLPROPERTIES (delta.columnMapping.mode = 'name', delta.enableTypeWidening = true, delta.checkpointPolicy = 'v2', delta.checkpointInterval = 4)
AS SELECT *, small AS whole, day AS born FROM source WHERE id < 40;
READ delta.`/tmp/warehouse/delta_names` AS delta_names@0;
ALTER TABLE delta.`/tmp/warehouse/delta_names` RENAME COLUMN name TO `full name`;
ALTER TABLE delta.`/tmp/warehouse/delta_names` RENAME COLUMN point.x TO across;
ALTER TABLE delta.`/tmp/warehouse/delta_names` DROP COLUMN raw;
ALTER TABLE delta.`/tmp/warehouse/delta_names` ADD COLUMNS (raw STRING, point.z DOUBLE);
ALTER TABLE delta.`/tmp/warehouse/delta_names` ALTER COLUMN small TYPE BIGINT;
ALTER TABLE delta.`/tmp/warehouse/delta_names` ALTER COLUMN price TYPE DECIMAL(14,4);
ALTER TABLE delta.`/tmp/warehouse/delta_names` ALTER COLUMN whole TYPE DECIMAL(12,1);
ALTER TABLE delta.`/tmp/warehouse/delta_names` ALTER COLUMN born TYPE TIMESTAMP_NTZ;
ALTER TABLE delta.`/tmp/warehouse/delta_names` ALTER COLUMN ratio TYPE DOUBLE;
INSERT INTO delta.`/tmp/warehouse/delta_names` (id, small, raw, day) VALUES (1000, 5000000000, 'new', NULL);
READ delta.`/tmp/warehouse/delta_names` AS delta_names;

-- Delta: columns mapped by id, and partitions of awkward types.
CREATE TABLE delta.`/tmp/warehouse/delta_ids` USING delta PARTITIONED BY (seen, price, name, clock)
TBLPROPERTIES (delta.columnMapping.mode = 'id') AS SELECT id, small, seen, price, name, clock, point FROM source WHERE id < 4;
ALTER TABLE delta.`/tmp/warehouse/delta_ids` RENAME COLUMN small TO little;
READ delta.`/tmp/warehouse/delta_ids` AS delta_ids;

-- Iceberg: position deletes in files of each format, and partitions that evolve.
CREATE TABLE ice.iceberg_positions USING iceberg PARTITIONED BY (even)
TBLPROPERTIES ('format-version' = 2, 'write.delete.mode' = 'merge-on-read', 'write.update.mode' = 'merge-on-read',
  'write.parquet.row-group-size-bytes' = 2000, 'write.delete.granularity' = 'partition')
AS SELECT * FROM source WHERE id < 400;
DELETE FROM ice.iceberg_positions WHERE id % 9 = 0 OR id BETWEEN 190 AND 320;
ALTER TABLE ice.iceberg_positions DROP PARTITION FIELD even;
ALTER TABLE ice.iceberg_positions ADD PARTITION FIELD days(seen);
ALTER TABLE ice.iceberg_positions SET TBLPROPERTIES ('write.format.default' = 'orc');
INSERT INTO ice.iceberg_positions SELECT * FROM source WHERE id BETWEEN 400 AND 499;
DELETE FROM ice.iceberg_positions WHERE id % 17 = 0;
ALTER TABLE ice.iceberg_positions ADD PARTITION FIELD bucket(2, id);
ALTER TABLE ice.iceberg_positions SET TBLPROPERTIES ('write.format.default' = 'avro');
INSERT INTO ice.iceberg_positions SELECT * FROM source WHERE id >= 500;
UPDATE ice.iceberg_positions SET name = 'changed' WHERE id % 50 = 1;
ALTER TABLE ice.iceberg_positions RENAME COLUMN name TO `full name`;
ALTER TABLE ice.iceberg_positions RENAME COLUMN point.x TO across;
ALTER TABLE ice.iceberg_positions RENAME COLUMN items.element.tag TO label;
ALTER TABLE ice.iceberg_positions ALTER COLUMN point.y FIRST;
ALTER TABLE ice.iceberg_positions DROP COLUMN raw;
ALTER TABLE ice.iceberg_positions ADD COLUMNS (raw STRING, point.z DOUBLE, labels.value.b INT);
ALTER TABLE ice.iceberg_positions ALTER COLUMN small TYPE BIGINT;
ALTER TABLE ice.iceberg_positions ALTER COLUMN ratio TYPE DOUBLE;
ALTER TABLE ice.iceberg_positions ALTER COLUMN price TYPE DECIMAL(14,2);
READ ice.iceberg_positions AS iceberg_positions;

-- Iceberg: deletion vectors.
CREATE TABLE ice.iceberg_vectors USING iceberg
TBLPROPERTIES ('format-version' = 3, 'write.delete.mode' = 'merge-on-read', 'write.update.mode' = 'merge-on-read',
  'write.parquet.row-group-size-bytes' = 2000, 'write.metadata.compression-codec' = 'gzip')
AS SELECT * FROM source;
DELETE FROM ice.iceberg_vectors WHERE id % 9 = 0 OR id BETWEEN 190 AND 320;
UPDATE ice.iceberg_vectors SET name = 'changed' WHERE id % 50 = 1;
READ ice.iceberg_vectors AS iceberg_vectors;
