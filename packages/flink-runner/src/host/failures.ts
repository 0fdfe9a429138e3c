import { describeFailure, hideSecretsInReport, releaseHeldOutput } from '@millrace/core';
import type { LocatedFailure } from '@millrace/launcher';
import type { Connection } from '../wire/connection.ts';
import { JVM } from '../wire/packets.ts';

const FRAME = /^\s+at (?:(.+?) \()?(.+):(\d+):\d+\)?$/;

/** The JVM throws it as an exception whose stack is the job's own. */
export function tellOfFailure(jvm: Connection, located: LocatedFailure, isFinal: boolean): void {
  const failure = hideSecretsInReport(located);
  const frames = [failure.stack, failure.declaredAt].map(framesOf).find(({ length }) => length > 0) ?? [];
  releaseHeldOutput();
  jvm.tell(JVM, { type: 'failed', message: describeFailure(failure), frames, isFinal });
}

function framesOf(stack = ''): { name: string; file: string; line: number }[] {
  return stack.split('\n').flatMap((row) => {
    const [, name = '<anonymous>', file, line] = FRAME.exec(row) ?? [];
    return file === undefined ? [] : { name, file, line: Number(line) };
  });
}
