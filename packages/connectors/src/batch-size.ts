/** Large enough to hide the cost of asking for a batch, small enough to stay in the processor's cache. */
export const BATCH_SIZE = 2048;
