// Joins the output of a job's processes. One may die in the middle of a line, which must not run into the next.

import type { ChildProcess } from 'node:child_process';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { PassThrough, type Readable } from 'node:stream';
import { outputNames } from './messages.ts';

const newline = 0x0a;

export interface JobOutput {
  readonly stdout: Readable | null;
  readonly stderr: Readable | null;
  readonly openLinesFile?: string;
  attach(child: ChildProcess): void;
  /** For after a crash. */
  endLines(): Promise<void>;
  end(): void;
}

export function pipedOutput(): JobOutput {
  const streams = { stdout: new PassThrough(), stderr: new PassThrough() };
  const openLines = new Set<PassThrough>();
  return {
    ...streams,
    attach(child) {
      for (const name of outputNames) {
        const [source, target] = [child[name], streams[name]];
        if (!source) continue;
        const close = (): void => void source.destroy();
        target.once('close', close);
        source.once('close', () => target.off('close', close));
        source.on('data', (chunk: Buffer) => openLines[chunk.at(-1) === newline ? 'delete' : 'add'](target));
        source.pipe(target, { end: false });
        child.once('exit', () => endWhenDrained(source));
      }
    },
    endLines() {
      for (const stream of openLines) stream.write('\n');
      openLines.clear();
      return Promise.resolve();
    },
    end: () => outputNames.forEach((name) => streams[name].end()),
  };
}

/** The job writes straight to our streams: passing its output on would lose what we held if we were killed. */
export function inheritedOutput(folder: string): JobOutput {
  const openLinesFile = join(folder, 'open-lines');
  return {
    stdout: null,
    stderr: null,
    openLinesFile,
    attach() {},
    async endLines() {
      const isOpen = await readFile(openLinesFile).catch(() => []);
      for (const stream of outputNames.filter((_, index) => isOpen[index]).map((name) => process[name])) {
        // If the reader has gone, the next process finds that out.
        await new Promise((done) => stream.write('\n', (error) => done(error && stream.once('error', () => {}))));
      }
      await rm(openLinesFile).catch(() => {});
    },
    end() {},
  };
}

/** A program that the job started may hold its output open for ever, which must not keep the job from ending. */
function endWhenDrained(stream: Readable): void {
  if (stream.destroyed) return;
  let wasEmpty = false;
  const timer = setInterval(() => {
    const isEmpty = stream.readableLength === 0;
    if (wasEmpty && isEmpty) stream.push(null);
    wasEmpty = isEmpty;
  }, 500);
  stream.once('close', () => clearInterval(timer));
}
