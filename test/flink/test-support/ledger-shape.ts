export const KEYS = 97;
export const SPLIT_SIZE = 700;
export const TIMER_DELAY = 450;
export const WINDOW = 1000;
export const SKIPPED_EVERY = 50;
/** This number has the steps without keys show their state. */
export const LAST = 12_000;
