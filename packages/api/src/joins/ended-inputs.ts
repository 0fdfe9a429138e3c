import { type Flow, type Lanes, type OperatorContext, UsageError } from '@millrace/core';
import { internalEntry } from '../state/versioning.ts';

const ENTRY = '#ended inputs';
export const ENDED_INPUTS_ENTRY = { [ENTRY]: internalEntry('union') };

/** 0 is the first input, and 1 the second. */
type Input = 0 | 1;

/** Which of an operator's two inputs will bring nothing more, also after a restore. */
export class EndedInputs {
  private readonly isEnded = [false, false];
  private readonly openLanes = [0, 0];
  private readonly lanes: Lanes;
  private readonly flow: Flow;

  constructor({ lanes, flow, itemsOf }: OperatorContext) {
    this.lanes = lanes;
    this.flow = flow;
    for (let lane = 0; lane < lanes.count; lane++) this.openLanes[this.inputOf(lane)]++;
    const save = (): number[] => [0, 1].filter((input) => this.isEnded[input]);
    for (const input of itemsOf(ENTRY, save)) this.isEnded[input] = true;
  }

  has(input: Input): boolean {
    return this.isEnded[input];
  }

  /** For `prefetch`: the input whose records come next. Throws if the operator has relied on its end. */
  sendingInput(): Input {
    const input = this.inputOf(this.flow.lane);
    if (!this.isEnded[input]) return input;
    throw new UsageError(
      `The ${input === 0 ? 'left' : 'right'} input of this join had ended when its state was saved, but has more ` +
        'records now. The join has not kept all that they would have to meet. Run the job from the start',
    );
  }

  readonly laneEnded = (lane: number): void => {
    const input = this.inputOf(lane);
    if (--this.openLanes[input] === 0) this.isEnded[input] = true;
  };

  private inputOf(lane: number): Input {
    return this.lanes.isSecond?.(lane) ? 1 : 0;
  }
}
