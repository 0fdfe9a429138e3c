import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { completionsOf, splitStatements } from '@millrace/sql/session';
import { type Result, resultOfError, say } from '../output/result.ts';
import type { Shell } from './shell.ts';

const HISTORY_FILE = join(homedir(), '.millrace', 'sql-history');
const HISTORY_SIZE = 1000;
/** These lines are not written to the history file. */
const MAY_HOLD_SECRET = /password|secret|token|jaas|api-?key|user-info|credential|:\/\/[^/]*@/i;

const HELP = `End each statement with a semicolon. Tab completes, Ctrl-C stops a query, and Ctrl-D or QUIT leaves.
  SELECT * FROM 'events.csv';    SHOW TABLES;    DESCRIBE t;    EXPLAIN SELECT …;    SHOW JOBS;    STOP JOB '1';`;

export async function prompt(shell: Shell): Promise<Result> {
  // A prompt works without a history, as it must where the home folder cannot be written.
  const stored = await readFile(HISTORY_FILE, 'utf8').catch(() => '');
  let history = stored.split('\n').filter(Boolean);
  const lines = createInterface({
    input: process.stdin,
    output: process.stdout,
    history,
    historySize: HISTORY_SIZE,
    completer: (line: string) => complete(line, completionsOf(shell.session)),
  });
  let pending = '';
  let isRunning = false;
  let isClosed = false;
  const ask = (): void => {
    lines.setPrompt(pending === '' ? 'sql> ' : '  -> ');
    if (!isClosed) lines.prompt();
  };
  lines.on('history', (latest) => (history = latest));
  lines.on('close', () => (isClosed = true));
  // The terminal stays raw while a query runs, so Ctrl-C comes only here, and not to jobs that are to go on.
  lines.on('SIGINT', () => {
    if (isRunning) return void shell.interrupt();
    pending = '';
    lines.write(null, { ctrl: true, name: 'e' });
    lines.write(null, { ctrl: true, name: 'u' });
    ask();
  });

  say(HELP);
  ask();
  for await (const line of lines) {
    const command = pending === '' ? /^\s*(quit|exit|help)\s*;?\s*$/i.exec(line)?.[1].toLowerCase() : undefined;
    if (command === 'help') say(HELP);
    else if (command) break;
    else {
      isRunning = true;
      pending = await runComplete(`${pending}${line}\n`, shell);
      isRunning = false;
    }
    ask();
  }
  lines.close();
  shell.runner.stopAll();
  await saveHistory(history).catch(() => {});
  return {};
}

/** Gives what is left to complete. */
async function runComplete(text: string, shell: Shell): Promise<string> {
  try {
    const { statements, rest } = splitStatements(text);
    for (const statement of statements) say((await shell.run(statement)).note);
    return rest;
  } catch (error) {
    say(resultOfError(error).note);
    return '';
  }
}

async function saveHistory(history: readonly string[]): Promise<void> {
  await mkdir(dirname(HISTORY_FILE), { recursive: true });
  await writeFile(HISTORY_FILE, history.filter((line) => !MAY_HOLD_SECRET.test(line)).join('\n'), { mode: 0o600 });
}

/** Keywords and functions follow the case in which they were begun. */
function complete(line: string, known: ReturnType<typeof completionsOf>): [string[], string] {
  const isSetting = /^\s*(?:RE)?SET\s+'[^']*$/i.test(line);
  const [begun] = (isSetting ? /[^']*$/ : /\w*$/).exec(line)!;
  const isLower = begun !== begun.toUpperCase();
  const words = known
    .filter(({ kind }) => (kind === 'setting') === isSetting)
    .map(({ kind, text }) => (isLower && (kind === 'keyword' || kind === 'function') ? text.toLowerCase() : text));
  return [[...new Set(words.filter((word) => word.startsWith(begun)))], begun];
}
