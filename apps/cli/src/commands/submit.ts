import { BundleError, bundleJob } from '@millrace/launcher';
import { exitCodes } from '../exit-codes.ts';
import { formatFailure } from '../format-failure.ts';
import { jobPage, withServer } from '../remote.ts';

export interface SubmitOptions {
  readonly server: string;
  readonly parallelism?: number;
  readonly name?: string;
}

/** Resolves with the exit code. Standard output gets the job's id alone, for scripts. */
export async function submit(
  file: string,
  args: string[],
  { server, parallelism, name }: SubmitOptions,
): Promise<number> {
  try {
    const { code: bundle } = await bundleJob({ file });
    const id = await withServer(server, (client) =>
      client.submit({ name, bundle, cwd: process.cwd(), args, parallelism }),
    );
    console.log(id);
    console.error(`Dashboard: ${jobPage(server, id)}`);
    return exitCodes.ok;
  } catch (error) {
    if (!(error instanceof BundleError)) throw error;
    console.error(formatFailure(error.failure));
    return exitCodes.failed;
  }
}
