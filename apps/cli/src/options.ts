import { InvalidArgumentError, Option } from 'commander';

export const defaultPort = 8081;

export const portOption = (): Option =>
  new Option('--port <n>', `the dashboard's port, or 0 for any free one (default: ${defaultPort})`).argParser(
    wholeNumber(0, 65_535),
  );

export const parallelismOption = new Option(
  '-p, --parallelism <n>',
  'subtasks for each operator that does not set its own number',
).argParser(wholeNumber(1));

export const slotsOption = new Option('--slots <n>', 'how many threads all jobs may use together').argParser(
  wholeNumber(1),
);

export const dataDirOption = new Option('--data-dir <dir>', "where jobs' files are kept").default('.millrace');

export const nameOption = new Option('--name <text>', 'a name in place of the one that the job gives itself');

export const serverOption = new Option('--server <url>', "the server's address")
  .default(`http://localhost:${defaultPort}`)
  .argParser(serverUrl);

function wholeNumber(least: number, most = Infinity): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (/^\d+$/.test(text) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a whole number from ${least}${most === Infinity ? ' up' : ` to ${most}`}.`);
  };
}

function serverUrl(text: string): string {
  const url = text.includes('://') ? text : `http://${text}`;
  if (/^https?:/.test(url) && URL.canParse(url)) return url.replace(/\/+$/, '');
  throw new InvalidArgumentError(`Give an address such as http://localhost:${defaultPort}.`);
}
