// The process in which SQL is compiled. It answers one request at a time, and the server kills it when it likes.

import { outputOfJob, startWatchdog } from '@millrace/launcher';
import { answer, type Reply, type Request } from '@millrace/sql/host';
import { signatureFrom } from '@millrace/sql/session';
import { SQL_LIMITS } from './limits.ts';

const TOO_LARGE: Reply = {
  fault: {
    message: `Once compiled, it and the catalog are larger than the limit of ${SQL_LIMITS.messageLength / 2 ** 20} MiB.`,
  },
};

async function replyTo(request: Request): Promise<string> {
  // The files that a statement names are the submitter's.
  process.chdir(request.folder);
  const signatureOf = signatureFrom((source) => outputOfJob(source, request.folder));
  const text = JSON.stringify(await answer(request, signatureOf));
  return text.length > SQL_LIMITS.messageLength ? JSON.stringify(TOO_LARGE) : text;
}

startWatchdog();
process.on('message', (request: Request) => {
  void replyTo(request)
    .catch((error: Error) => JSON.stringify({ fault: { message: error.message } } satisfies Reply))
    .then((text) => process.send!(text));
});
