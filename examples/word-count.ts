// Counts the words of every file in a folder, into one file with a word and its count on each line, commonest first.
//
//   millrace run examples/word-count.ts -- texts counts.csv

import { createEnvironment, csv, fileSink } from 'millrace';

const env = createEnvironment();
const [folder, output] = env.parameters.positional;
if (!output) throw new Error('Name the input and the output: millrace run word-count.ts -- texts counts.csv');

env
  .readTextFile(folder)
  .flatMap((line) => line.split(/\s+/).filter(Boolean))
  .groupBy((word) => word)
  .count()
  .sort({ by: 1, descending: true }, 0)
  .sinkTo(fileSink({ path: output, format: csv({ delimiter: ' ', header: false }), oneFile: true }));

await env.execute('Word count');
