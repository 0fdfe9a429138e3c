import { readFileSync } from 'node:fs';

/** The records in what a job has printed so far, leaving out a line that is not yet complete. */
export function jsonLines(text: string): any[] {
  return text
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}

/** The entries of the file of dropped records that `millrace run` names. */
export function droppedRecords(stderr: string): any[] {
  const [, file] = /dropped records are in (.+)/.exec(stderr) ?? [];
  if (!file) throw new Error(`No file of dropped records is named in: ${stderr}`);
  return jsonLines(readFileSync(file, 'utf8'));
}

/** The sum of the records' `count` for each value of a field. */
export function totalsBy(field: string, records: any[]): Record<string, number> {
  const totals = new Map<string, number>();
  for (const record of records) totals.set(record[field], (totals.get(record[field]) ?? 0) + record.count);
  return Object.fromEntries(totals);
}
