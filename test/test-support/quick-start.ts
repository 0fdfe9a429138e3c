/** For the environment of a process that downloads nothing. Reading those certificates doubles Node's time to start. */
export const QUICK_START = { NODE_EXTRA_CA_CERTS: '' };
