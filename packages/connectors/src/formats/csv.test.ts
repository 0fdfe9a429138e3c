import { Decimal, type Source } from '@millrace/core';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { describe, expect, expectTypeOf, test } from 'vitest';
import { z } from 'zod';
import { fileSource } from '../file/file-source.ts';
import { bad, decodeMessage, inputOf, readText, writeText } from '../test-support/text-files.ts';
import type { ColumnType } from './columns.ts';
import { csv } from './csv.ts';
import { json } from './json.ts';

const saying = (part: string) => expect.stringContaining(part);
const anyRaw = expect.anything();
const CUTS = [{}, { chunkBytes: 1 }, { chunkBytes: 2, resumes: true }, { parts: 3 }];

describe('files as people save them', () => {
  const columns = { id: 'integer', item_name: 'string', price: 'number?' } as const;
  const clean = 'id,item_name,price\n1,café,2.5\n2,tea,\n';
  const typed = [
    { id: 1, item_name: 'café', price: 2.5 },
    { id: 2, item_name: 'tea', price: null },
  ];
  const alike = Object.entries({
    clean,
    'a BOM, CRLF and no last line end': `\uFEFF${clean.trim().replaceAll('\n', '\r\n')}`,
    'CR alone': clean.replaceAll('\n', '\r'),
    'blank rows': `\n${clean.replaceAll('\n', '\n  \n,,\n')}`,
    semicolons: `${clean.replaceAll(',', ';')};;;\n`,
    tabs: clean.replaceAll(',', '\t'),
    'a sep= line': `sep=^\n${clean.replaceAll(',', '^')}`,
    'a title': `Sales, by item\n\n${clean.replaceAll(',', ';')}`,
    'a padded title': `Sales,,\n${clean}`,
    'export details': `# Exported: today\n# By: the shop\n${clean}`,
    spaces: clean.replaceAll(',', ' , '),
    'quotes everywhere': '"id","item_name","price"\n"1","café","2.5"\n"","",""\n"2","tea",""\n',
    'a delimiter after each line': clean.replaceAll('\n', ',\n'),
    'a delimiter after each row': 'id,item_name,price\n1,café,2.5,\n2,tea,,\n',
  });

  test.each(alike)('%s, with columns and without', async (_, content) => {
    const strings = typed.map(({ id, item_name, price }) => ({ id: `${id}`, item_name, price: `${price ?? ''}` }));
    for (const cut of CUTS) {
      expect(await readText(content, csv({ columns }), cut)).toEqual(typed);
      expect(await readText(content, csv(), cut)).toEqual(strings);
    }
    expect(await readText(content, csv({ columns }), { chunkBytes: 1, isFollowed: true })).toEqual(typed);
  });

  test.each([
    'ID, Item Name ,PRICE\n1,café,2.5\n2,tea,NA',
    'price,x,x,itemName,id\n2.5,,,café,1\nnull,,,tea,2',
    'Report,2024,final\nid;item_name;price\n1;café;2,5\n2;tea;n/a',
  ])('columns are found by name in %j', async (content) => {
    expect(await readText(content, csv({ columns }))).toEqual(typed);
  });

  test('columns go by position where there is no header', async () => {
    expect(await readText('\uFEFF1;café;2,5\n2;tea;', csv({ columns, header: false }))).toEqual(typed);
    expect(await readText('a,a,"\n1,café,2.5\n2,tea,', csv({ columns, header: false, skipLines: 1 }))).toEqual(typed);
  });

  test.each(['', '\uFEFF', '\n\n', 'id,item_name,price'])('%j has no rows', async (content) => {
    for (const format of [csv(), csv({ columns })]) expect(await readText(content, format, { parts: 2 })).toEqual([]);
  });

  test('what may be a header is not taken for a title', async () => {
    expect(await readText('tags\na|b|c\nd|e|f\n', csv())).toEqual([{ tags: 'a|b|c' }, { tags: 'd|e|f' }]);
    expect(await readText(',a\n0,x\n', csv())).toEqual([{ '': '0', a: 'x' }]);
    expect(await readText('price\n1,5\n', csv())).toEqual([bad(2, saying('has 2 fields'), '1,5')]);
  });

  test('NA is text in a string, unless the option says otherwise', async () => {
    const columns = { code: 'string?', n: 'number?' } as const;
    const content = 'code,n\nNA,-999\n"",1\n,2\n';
    expect(await readText(content, csv({ columns }))).toEqual([
      { code: 'NA', n: -999 },
      { code: '', n: 1 },
      { code: null, n: 2 },
    ]);
    expect((await readText(content, csv({ columns, missing: ['NA', '-999'] })))[0]).toEqual({ code: null, n: null });
  });

  test('spaces and quotes can be kept', async () => {
    expect(await readText('a\tb\n"x\t y \n', csv({ quote: false, trim: false }))).toEqual([{ a: '"x', b: ' y ' }]);
    expect(await readText('a,__proto__\n5" nail," y "\n', csv())).toEqual([{ a: '5" nail', ['__proto__']: ' y ' }]);
  });
});

describe('what is ambiguous', () => {
  const format = csv({ columns: { day: 'date', n: 'number' } });

  test('is settled by the first rows, for every part alike', async () => {
    const content = `day;n\n${'01/02/2024;1.234\n'.repeat(20)}25/12/2024;0,5\n`;
    for (const cut of CUTS) {
      const rows = await readText(content, format, cut);
      expect(rows.slice(0, 20)).toEqual(Array(20).fill({ day: new Date('2024-02-01'), n: 1234 }));
    }
  });

  test('is refused if only a late row would settle it, wherever parts start', async () => {
    const content = `day;n\n${'2024-01-01;1\n'.repeat(9000)}25/12/2024;0,5\n01/02/2024;1\n2024-01-01;1.234\n`;
    for (const parts of [1, 2, 7]) {
      expect((await readText(content, format, { parts })).slice(9001)).toEqual([
        bad(
          9003,
          expect.stringMatching(/^has "01\/02\/2024" in the column "day", which is ambiguous.*dateOrder/),
          anyRaw,
        ),
        bad(9004, expect.stringMatching(/^has "1.234" in the column "n", which is ambiguous.*decimalMark/), anyRaw),
      ]);
    }
  });

  test('between commas, 1.234 has a decimal point unless another number has a comma', async () => {
    const read = (rows: string) => readText(`n,x\n${rows}`, csv({ columns: { n: 'number' } }));
    expect(await read('1.234,')).toEqual([{ n: 1.234 }]);
    expect(await read('"1,234",\n0.5,')).toEqual([{ n: 1234 }, { n: 0.5 }]);
    expect(await read('1.234,\n"0,5",')).toEqual([bad(2, saying('ambiguous'), anyRaw), { n: 0.5 }]);
  });

  test.each([
    ['\na,b,a\n1,2,3', csv(), /^Line 2 .*the columns 1 and 3 are both "a".*skipLines: 2/],
    ['Day,N,DAY\n', format, /^Line 1 .*the columns 1 and 3 are both "day"/],
    [
      'a,b;c\n1,2;3',
      csv(),
      /^Line 1 is ambiguous: its fields may be parted by "," or by ";". Set the option delimiter/,
    ],
    ['Title\nday;m\n1;2', format, /^Line 2 is a header with no column "n". It has "day", "m"$/],
    ['2024-01-01,1', format, /^Line 1 is a header with no column "day", "n".*set the option header/],
    ['"a"b,c\n1,2', csv(), /^Line 1 has a quote that is not closed/],
    [Buffer.from('\uFEFFday,n\n', 'utf16le'), format, /^Line 1 is not UTF-8 text.*encoding option/],
    [Buffer.from('année,n\n1,2', 'latin1'), csv(), /^Line 1 is not UTF-8 text/],
  ])('the header of %j is refused', async (content, format, message) => {
    for (const parts of [1, 2]) await expect(readText(content, format, { parts })).rejects.toThrow(message);
  });
});

describe('bad rows', () => {
  test('have their line and their text, and those after them are read', async () => {
    const content = 'n,s\n1,"two\r\nlines"\n2\n3,a,\nx,b\n,c\n4,"stray\n5,"d"\n6,\xe9\n7,"open\n8,e';
    for (const cut of CUTS) {
      expect(
        await readText(Buffer.from(content, 'latin1'), csv({ columns: { n: 'integer', s: 'string' } }), cut),
      ).toEqual([
        { n: 1, s: 'two\r\nlines' },
        bad(4, 'has 1 field, and there are 2 columns', '2'),
        bad(5, 'has 3 fields, and there are 2 columns. A value that holds a "," must be in quotes', '3,a,'),
        bad(6, 'has "x" in the column "n", which is not a number', 'x,b'),
        bad(7, saying('has nothing in the column "n", which needs a value'), ',c'),
        bad(8, saying('has a quote that is not closed'), '4,"stray'),
        { n: 5, s: 'd' },
        bad(10, saying('encoding option'), Uint8Array.of(0x36, 0x2c, 0xe9)),
        bad(11, 'opens a quote that never closes', '7,"open'),
        { n: 8, s: 'e' },
      ]);
    }
  });

  test.each([
    ['x'.repeat(500), 'Line 3 is larger than the limit of 100 bytes'],
    [`"${'x\n'.repeat(500)}`, 'Line 3 opens a quote that does not close within the limit of 100 bytes'],
  ])('a record above the limit is refused (%#)', async (row, message) => {
    await expect(readText(`a\n1\n${row}\n`, csv(), { maxRecordBytes: 100, chunkBytes: 7 })).rejects.toThrow(message);
  });
});

describe('rows and parts', () => {
  const field = fc.string({ unit: fc.constantFrom(...'aé1,;" \n\r'), maxLength: 8 });
  const quoted = (text: string) => `"${text.replaceAll('"', '""')}"`;
  const cut = fc.record({
    chunkBytes: fc.integer({ min: 1, max: 40 }),
    parts: fc.integer({ min: 1, max: 9 }),
    resumes: fc.boolean(),
  });

  test('sound files give the rows that csv-parse gives', async () => {
    const written = fc
      .tuple(field, fc.boolean())
      .map(([text, isQuoted]) => (isQuoted || /[,"\n\r]/.test(text) ? quoted(text) : text));
    const rows = fc.array(fc.tuple(written, written), { maxLength: 30 });
    await fc.assert(
      fc.asyncProperty(rows, fc.constantFrom('\n', '\r\n'), cut, async (rows, end, cut) => {
        const content = ['a,b,c', ...rows.map(([a, c]) => `${a},x,${c}`)].join(end);
        expect(await readText(content, csv({ trim: false }), cut)).toEqual(parse(content, { columns: true }));
      }),
      { numRuns: 300 },
    );
  });

  test.each([30, 150])('records of %i fields are written and read, as CSV and as JSON', async (width) => {
    const names = ['__proto__', ...Array.from({ length: width }, (_, at) => `c${at}`)];
    const records = [1, 2, 3].map((row) => Object.fromEntries(names.map((name, at) => [name, row * at])));
    const columns = Object.fromEntries(names.map((name) => [name, 'integer' as const]));
    for (const format of [csv({ columns }), json({ columns }), json()]) {
      expect(await readText(await writeText(records, format), format)).toEqual(records);
    }
  });

  test('a row of very many fields is a bad row', async () => {
    const rows = await readText(`a,b\n${'x,'.repeat(70_000)}\n1,2`, csv());
    expect(rows).toEqual([bad(2, 'has more than 65536 fields', anyRaw), { a: '1', b: '2' }]);
  });

  test('any bytes give the same rows, faults and lines however they are divided', async () => {
    const format = csv({ delimiter: ',', skipLines: 0 });
    const rest = fc.string({ unit: fc.constantFrom(...'aa,,"""\n\n\r '), maxLength: 120, size: 'max' });
    await fc.assert(
      fc.asyncProperty(rest, cut, async (rest, cut) => {
        expect(await readText(`a,b\n${rest}`, format, cut)).toEqual(await readText(`a,b\n${rest}`, format));
      }),
      { numRuns: 1000 },
    );
  });

  test.each(['1,plain\n', '1,"quoted\n2,lines"\n', '"1",""\n'])('a file of %j is divided evenly', async (row) => {
    const parts = await csv().files!.divide!(inputOf(`a,b\n${row.repeat(1000)}`, {}), 4);
    expect(parts.map(({ start }) => Math.round((start - 4) / row.length / 10))).toEqual([0, 25, 50, 75]);
    expect(parts.filter(({ start }) => (start - 4) % row.length !== 0)).toEqual([]);
  });
});

describe('types', () => {
  const recordsOf = <T>(source: Source<T>) => expectTypeOf(source as unknown as T);

  test('the stream follows the columns', () => {
    recordsOf(fileSource({ path: 'x', format: csv() })).toEqualTypeOf<Record<string, string>>();
    const format = csv({ columns: { id: 'bigint', price: 'decimal(18,2)', day: 'date?' }, delimiter: ';' });
    recordsOf(fileSource({ path: 'x', format })).toEqualTypeOf<{ id: bigint; price: Decimal; day: Date | null }>();
  });

  test('a schema gets the numbers, booleans and gaps that it asks for, under its own names', async () => {
    const schema = z.object({
      userId: z.number().int().positive(),
      isNew: z.boolean().nullable(),
      zip: z.string(),
      big: z.coerce.bigint().optional(),
      absent: z.string().default('none'),
    });
    const format = csv({ schema });
    recordsOf(fileSource({ path: 'x', format })).toEqualTypeOf<z.output<typeof schema>>();
    expect(await readText('User ID,is_new,zip,big,x\n1,yes,007,5,\n2,NA,,,\n-3,,,,\n', format)).toEqual([
      { userId: 1, isNew: true, zip: '007', big: 5n, absent: 'none' },
      { userId: 2, isNew: null, zip: '', absent: 'none' },
      bad(4, saying('does not fit the schema: field "userId"'), '-3,,,,'),
    ]);
  });

  test.each([
    [{ delimeter: ';' }, "not 'delimeter'"],
    [{ delimiter: '::' }, 'The option delimiter of csv() must be one ASCII character'],
    [{ header: 'no' }, 'must be true or false'],
    [{ columns: { id: 'int' } }, `The column "id" of csv() has the type 'int'`],
    [{ columns: ['id'] }, 'are names with types'],
    [{ timeZone: 'Mars' }, 'The timeZone of csv()'],
  ])('%j is refused', (options, message) => {
    expect(() => csv(options as any)).toThrow(message);
  });
});

describe('writing', () => {
  test('gives a header, and quotes where needed', async () => {
    const record = { id: 1n, item: 'a "b", c', at: new Date(0), price: Decimal.parse('1.50'), tags: ['x'], note: null };
    expect(await writeText([record, { id: 2, item: '' }], csv())).toBe(
      'id,item,at,price,tags,note\n1,"a ""b"", c",1970-01-01T00:00:00.000Z,1.50,"[""x""]",\n2,"",,,,\n',
    );
    expect(await writeText([], csv({ columns: { a: 'date' }, bom: true }))).toBe('\uFEFFa\n');
  });

  test('keeps text from running as a formula', async () => {
    const texts = ['=1+1', '+1', '-1+1', '@a', '\t=1', 'a;=1', '-5'];
    const written = await writeText(
      [...texts, -5].map((text) => ({ '=a': text })),
      csv(),
    );
    expect(written.split('\n')).toEqual([
      `"'=a"`,
      `"'=1+1"`,
      `"'+1"`,
      `"'-1+1"`,
      `"'@a"`,
      `"'\t=1"`,
      '"a;=1"',
      '-5',
      '-5',
      '',
    ]);
    expect(await writeText([{ a: '=1' }], csv({ guardFormulas: false }))).toBe('a\n=1\n');
  });

  test.each([
    [[{ a: 1 }, { a: 2, b: 3 }], csv(), 'The record has the field "b", for which the header has no column'],
    [['text'], csv(), 'csv() writes objects'],
    [[['a', 1]], csv(), 'csv() writes objects'],
    [[['a'], ['b', 2]], csv({ header: false }), 'The record has the field "1", for which'],
    [[{}], csv({ columns: { a: 'string' } }), 'has no value for the column "a"'],
    [[{ a: new Date(1) }], csv({ columns: { a: 'date' } }), 'is not a midnight in UTC'],
    [[{ a: 'x,y' }], csv({ quote: false }), 'with quote: false'],
  ])('%j is refused, since something would be lost', async (records, format, message) => {
    await expect(writeText(records, format)).rejects.toThrow(message);
  });

  test('reads back to the same values, in files and in messages', async () => {
    const years = { min: new Date('0000-01-01T00:00Z'), max: new Date('9999-12-31T00:00Z'), noInvalidDate: true };
    const values: Record<string, fc.Arbitrary<unknown>> = {
      string: fc.oneof(
        fc.string({ unit: fc.constantFrom(...`a1'=-+@"\\N ,;\t\n\r\uFEFFé`), maxLength: 4 }),
        fc.constantFrom('NA', '\\N'),
      ),
      number: fc
        .oneof(
          fc.double(),
          fc.nat(99_999).map((n) => n / 1000),
        )
        .map((n) => n + 0),
      integer: fc.maxSafeInteger(),
      bigint: fc.bigInt(),
      'decimal(30,3)': fc
        .oneof(fc.integer(), fc.nat(99_999), fc.maxSafeInteger())
        .map((n) => new Decimal(BigInt(n), 3)),
      boolean: fc.boolean(),
      date: fc.date(years).map((date) => new Date(date.toISOString().slice(0, 10))),
      timestamp: fc.date(years),
    };
    const tables = fc.array(fc.constantFrom(...Object.keys(values)), { minLength: 1, maxLength: 3 }).chain((types) =>
      fc.record({
        columns: fc.constant(Object.fromEntries(types.map((type, at) => [`c${at}`, `${type}?` as ColumnType]))),
        records: fc.array(
          fc
            .tuple(...types.map((type) => fc.option(values[type])))
            .map((row) => Object.fromEntries(row.map((value, at) => [`c${at}`, value]))),
        ),
      }),
    );
    const dialect = fc.constantFrom(
      {},
      { delimiter: ';' },
      { delimiter: '\t' },
      { decimalMark: ',' as const },
      { header: false },
    );
    await fc.assert(
      fc.asyncProperty(tables, dialect, async ({ columns, records }, dialect) => {
        const format = csv({ columns, ...dialect });
        expect(await readText(await writeText(records, format), format)).toEqual(records);
        expect(
          records.map((record) => decodeMessage(format.messages!.encode(record as never, '') as string, format)),
        ).toEqual(records);
      }),
      { numRuns: 500 },
    );
  });
});

describe('messages', () => {
  const format = csv({ columns: { id: 'integer', note: 'string' } });

  test('are one row each, for programs and not for spreadsheets', () => {
    expect(decodeMessage('1,"a\nb"\r\n', format)).toEqual({ id: 1, note: 'a\nb' });
    expect(format.messages!.encode({ id: 1, note: '=x' }, '')).toBe('1,=x');
    expect(() => decodeMessage('1,a\n2,b', format)).toThrow('holds more than one row');
    expect(() => decodeMessage('1,"a', format)).toThrow('never closes');
  });

  test('need columns', () => {
    expect(() => csv().messages).toThrow('CSV has no header in messages, so csv() needs the columns');
  });
});
