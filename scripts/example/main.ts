// Runs one of the example pipelines with all that it needs, until Ctrl-C.

import { Argument, Command } from 'commander';
import { PIPELINES } from './pipelines.ts';
import { Stage, type StageOptions } from './stage.ts';

const command = new Command('npm run example --')
  .description('Runs an example pipeline on made-up data. It starts each server for which it is given no address.')
  .addArgument(new Argument('<pipeline>').choices(Object.keys(PIPELINES)))
  .option('--brokers <hosts>', 'Kafka, as in localhost:9092')
  .option('--redis <url>', 'as in redis://localhost:6379')
  .option('--opensearch <url>', 'as in http://localhost:9200')
  .option('--database <url>', 'PostgreSQL or MySQL, as in mysql://user:password@localhost/shop')
  .option('--port <number>', "the dashboard's", '8081')
  .option('--no-generator', 'makes up no data')
  .parse();

const [name] = command.args;
const stage = new Stage(name, command.opts<StageOptions>());
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stage.stop());
// As with `| head`.
process.stdout.on('error', () => stage.stop());

try {
  await PIPELINES[name](stage);
} catch (error) {
  // Ctrl-C also reaches a server that is starting.
  if (!stage.signal.aborted) {
    console.error((error as Error).message);
    process.exitCode = 1;
  }
} finally {
  await stage.close();
}
