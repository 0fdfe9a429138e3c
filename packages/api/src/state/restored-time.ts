import { keyGroupOf, NO_WATERMARK, type OperatorContext } from '@millrace/core';
import { internalEntry } from './versioning.ts';

const ENTRY = '#time';
export const TIME_ENTRY = { [ENTRY]: internalEntry('union') };

/** Key groups from `first` up to `end` had reached `time`. */
type Stretch = [first: number, end: number, time: number];

/**
 * The time that an operator had reached before a restore, so that what it has closed stays closed. It goes by key
 * group, because after a rescale one subtask has keys from several, which need not have been equally far.
 */
export class RestoredTime {
  /** Over this subtask's key groups. */
  readonly least: number;
  readonly greatest: number;
  private readonly byKeyGroup: Float64Array;

  /** `reached` gives the operator's own time, for the next checkpoint. */
  constructor({ keyGroups, itemsOf }: OperatorContext, reached: () => number) {
    const { first, end, total } = keyGroups;
    const byKeyGroup = (this.byKeyGroup = new Float64Array(total).fill(NO_WATERMARK));
    const save = (): Stretch[] => {
      const stretches: Stretch[] = [];
      for (let keyGroup = first; keyGroup < end; keyGroup++) {
        const time = Math.max(byKeyGroup[keyGroup], reached());
        if (stretches.at(-1)?.[2] === time) stretches.at(-1)![1]++;
        else stretches.push([keyGroup, keyGroup + 1, time]);
      }
      return stretches;
    };
    for (const [first, end, time] of itemsOf(ENTRY, save)) byKeyGroup.fill(time, first, end);
    const own = byKeyGroup.subarray(first, end);
    this.least = own.reduce((a, b) => Math.min(a, b));
    this.greatest = own.reduce((a, b) => Math.max(a, b));
  }

  /** The time of the key with this hash, when the operator has reached `reached`. */
  of(hash: number, reached: number): number {
    return reached >= this.greatest
      ? reached
      : Math.max(reached, this.byKeyGroup[keyGroupOf(hash, this.byKeyGroup.length)]);
  }
}
