import { touchInts, touchObjects } from '@millrace/core';
import type { ColumnChunk } from 'hyparquet';
import { Malformed, messageOf } from '../../binary/faults.ts';
import { Scanner } from '../../binary/scanner.ts';
import type { Seekable } from '../../formats/file-format.ts';
import { type Leaf, MAX_PAGE_VALUES, type Page, readDictionary, readPage, type StoredPage } from './pages.ts';
import { storedPages } from './stored-pages.ts';

/** A smaller dictionary stays in the processor's cache. */
const LARGE_DICTIONARY = 4096;
const FRACTIONS = ['FLOAT', 'DOUBLE'];

/** Goes through a column of one row group. It holds one page, or as many as the next row lies in. */
export class ColumnCursor {
  definitions: Uint8Array = new Uint8Array(0);
  repetitions: Uint8Array = new Uint8Array(0);
  indexes: Int32Array | undefined = undefined;
  plain = new Scanner(Buffer.alloc(0));
  hasNulls = false;
  dictionary: ArrayLike<unknown> = [];
  /** In the dictionary. */
  hasObjects = false;
  /** In the levels, and in the indexes. */
  at = 0;
  taken = 0;
  /** Of the page's entries. */
  count = 0;
  /** In all pages so far. */
  private rowsStarted = 0;
  private valuesLeft: number;
  private current: Page | undefined;
  private readonly waiting: Page[] = [];
  private readonly pages: AsyncGenerator<StoredPage, never>;
  private readonly leaf: Leaf;

  constructor(file: Seekable, leaf: Leaf, chunk: ColumnChunk | undefined) {
    this.leaf = leaf;
    if (!chunk?.meta_data || chunk.file_path || chunk.crypto_metadata) {
      throw new Malformed(`the column "${leaf.name}" is missing, encrypted or in another file`);
    }
    this.valuesLeft = Number(chunk.meta_data.num_values);
    this.pages = storedPages(file, chunk.meta_data);
  }

  /** How many rows of the group lie wholly in the pages so far. A list may go on in the next. */
  get wholeRows(): number {
    return this.rowsStarted - (this.leaf.maxRepetition > 0 && this.valuesLeft > 0 ? 1 : 0);
  }

  /** Reads pages until they hold all of this row, of the group's `rowCount`. */
  async reach(row: number, rowCount: number): Promise<void> {
    for (let gathered = 0; this.wholeRows <= row;) {
      if (!(this.valuesLeft > 0)) throw this.fault(`it has ${this.rowsStarted} rows in a group of ${rowCount}`);
      if (gathered > MAX_PAGE_VALUES) throw this.fault(`a row has more than the limit of ${MAX_PAGE_VALUES} values`);
      // Only a fault of the bytes is named here: reading the file may also fail, and pass.
      const { value: stored } = await this.pages.next().catch((error: unknown) => {
        throw error instanceof Malformed ? this.fault(error) : error;
      });
      try {
        gathered += this.add(stored);
      } catch (error) {
        throw this.fault(error);
      }
      if (this.rowsStarted > rowCount) throw this.fault(`it has more rows than the ${rowCount} of its group`);
    }
  }

  /** Of the next entry: how many of the optional and repeated fields on its path are there. */
  definition(): number {
    if (this.at === this.count) this.requirePage();
    return this.definitions[this.at];
  }

  /** Of the next entry: which list on its path it continues, or 0 if it starts a row. */
  repetition(): number {
    return this.at < this.count || this.turnPage() ? this.repetitions[this.at] : 0;
  }

  requirePage(): void {
    if (!this.turnPage()) throw new Malformed('its columns do not agree on their nesting');
  }

  /** Brings the next values of a large dictionary into the processor's cache. */
  lookAhead(count: number): void {
    const { dictionary, indexes, taken } = this;
    if (!indexes || dictionary.length < LARGE_DICTIONARY) return;
    const next = indexes.subarray(taken, taken + count);
    if (dictionary instanceof Float64Array) touchInts(new Int32Array(dictionary.buffer), next, 2);
    else touchObjects(dictionary as unknown[], next);
  }

  fault(cause: unknown): Malformed {
    return new Malformed(`in the column "${this.leaf.name}", ${messageOf(cause)}`);
  }

  private add(stored: StoredPage): number {
    const { type } = stored.header;
    if (type === 'INDEX_PAGE') return 0;
    if (type === 'DICTIONARY_PAGE') {
      if (this.rowsStarted > 0) throw new Malformed('a dictionary follows its values');
      const values = readDictionary(stored, this.leaf);
      this.hasObjects = values.some((value) => typeof value === 'object');
      // In a plain array, each would be an object of its own.
      this.dictionary = FRACTIONS.includes(this.leaf.element.type!) ? new Float64Array(values as number[]) : values;
      return 0;
    }
    if (!(stored.header.data_page_header ?? stored.header.data_page_header_v2))
      throw new Malformed('a page is of no known kind');
    const spent = this.at === this.count ? this.current : undefined;
    if (spent) this.current = undefined;
    const page = readPage(stored, this.leaf, this.valuesLeft, this.dictionary.length, spent);
    const { length } = page.definitions;
    if (length > 0) this.waiting.push(page);
    this.valuesLeft -= length;
    this.rowsStarted += page.rows;
    return length;
  }

  private turnPage(): boolean {
    const page = this.waiting.shift();
    if (!page) return false;
    this.current = page;
    ({ definitions: this.definitions, repetitions: this.repetitions, indexes: this.indexes, plain: this.plain } = page);
    this.hasNulls = page.hasNulls;
    this.count = page.definitions.length;
    this.at = this.taken = 0;
    return true;
  }
}
