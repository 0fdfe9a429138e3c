import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, parse } from 'node:path';
import { identityOf, statusOf } from '@millrace/files';
import { listFiles, type ListedFile } from '../list-files.ts';

const STAMP = String.raw`\d[\d._T:-]*`;
const DATE = String.raw`\d{4}-?\d\d-?\d\d[\d._T:-]*`;
const COUNTED_BACK = /\.(\d{1,4})(\.[a-z]+)*$/i;

/** The old files of a log, oldest first. `glob` replaces the usual names. */
export async function listRotated(log: string, glob: string | undefined): Promise<ListedFile[]> {
  const listed = glob === undefined ? listUsual(log) : await listFiles(glob, () => {});
  const names = new Set(listed.map(({ file }) => file));
  // Until the plain file is gone, its compressed copy may not be whole.
  const isWhole = ({ file }: ListedFile): boolean => !(file.endsWith('.gz') && names.has(file.slice(0, -3)));
  // The log may be a link to the file of the day.
  const live = statSync(log, { throwIfNoEntry: false });
  const isLive = ({ file, status }: ListedFile): boolean =>
    file === log || (live !== undefined && status.id === identityOf(live));
  return listed.filter((one) => !isLive(one) && isWhole(one)).sort(byAge);
}

/** For app.log: app.log.1, app.log-20260115, app.log.old, app.1.log, app-2026-01-15.log, and each with .gz. */
function listUsual(log: string): ListedFile[] {
  const folder = dirname(log);
  const [whole, stem, extension] = [basename(log), parse(log).name, parse(log).ext].map(escapeForRegExp);
  const usual = new RegExp(`^(${whole}[._-](${STAMP}|old)|${stem}(\\.\\d+|[._-]${DATE})${extension})(\\.gz)?$`);
  return (existsSync(folder) ? readdirSync(folder) : []).flatMap((name) => {
    const stats = usual.test(name) ? statSync(join(folder, name), { throwIfNoEntry: false }) : undefined;
    return stats?.isFile() ? { file: join(folder, name), status: statusOf(join(folder, name), stats) } : [];
  });
}

/** Where their times cannot tell, app.log.2 is older than app.log.1, and dates sort by name. */
function byAge(a: ListedFile, b: ListedFile): number {
  const number = ({ file }: ListedFile): number => Number(COUNTED_BACK.exec(file)?.[1] ?? 0);
  return a.status.writeTime - b.status.writeTime || number(b) - number(a) || (a.file < b.file ? -1 : 1);
}

function escapeForRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
