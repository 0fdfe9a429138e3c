// Counts the status codes of each minute in an Apache access log, or in a folder of them.
//
//   millrace run examples/status-codes.ts -- access.log

import { createEnvironment, tumbling } from 'millrace';

// As in: [17/May/2015:10:05:03 +0200] "GET / HTTP/1.1" 200. What follows the status may be missing or cut short.
const REQUEST = /\[(\d\d)\/(\w{3})\/(\d{4}):(\d\d:\d\d:\d\d) ([+-]\d{4})\] "(?:[^"\\]|\\.)*" (\d{3})\b/;

function parseRequest(line: string): { time: number; status: number; count: number } {
  const match = REQUEST.exec(line);
  if (!match) throw new Error('Not a line of an Apache access log');
  const [, day, month, year, clock, zone, status] = match;
  const time = Date.parse(`${day} ${month} ${year} ${clock} ${zone}`);
  if (Number.isNaN(time)) throw new Error('The time of the request is not valid');
  return { time, status: Number(status), count: 1 };
}

const env = createEnvironment();
const [log] = env.parameters.positional;
if (!log) throw new Error('Name the access log: millrace run status-codes.ts -- access.log');

env
  .readTextFile(log)
  .map(parseRequest)
  .name('Parse')
  .skipFailingRecords()
  // Apache logs a request when it ends, under the time it began, so lines are out of order. A file needs no
  // `outOfOrderness`: without one, windows wait for its end and no line is late.
  .assignTimestamps((request) => request.time)
  .keyBy((request) => request.status)
  .window(tumbling('1m'))
  .sum('count', ({ status, count }, { start }) => ({ minute: new Date(start), status, count }))
  .name('Count per minute')
  .print();

await env.execute('Status codes per minute');
