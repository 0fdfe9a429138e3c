export type { TableChange } from './capture.ts';
export { lostTrack } from './captured-table.ts';
export type { ChangeOptions, ChangeReading } from './change-source.ts';
