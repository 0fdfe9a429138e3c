import { runWorker } from '@millrace/runtime';

runWorker();
