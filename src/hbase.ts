export {
  type CellType,
  type Families,
  type HBaseChange,
  hbaseLookup,
  type HBaseLookup,
  type HBaseLookupOptions,
  type HBaseOptions,
  type HBaseRow,
  hbaseSink,
  type HBaseSinkOptions,
  hbaseSource,
  type HBaseSourceOptions,
} from '../packages/connectors/src/hbase/index.ts';
