import { type Loop, UsageError } from '@millrace/core';
import { LOOP_EXIT, type Step, type StepInput, type StepSpec } from './step.ts';

/** The steps declared in one environment since it last executed. */
export class StepList {
  private steps = new Set<Step>();
  private isGenerating = false;
  /** The one whose function is running. */
  private openLoop: Loop | undefined;
  private readonly onChange: (isEmpty: boolean) => void;

  constructor(onChange: (isEmpty: boolean) => void) {
    this.onChange = onChange;
  }

  add(spec: StepSpec): Step {
    const { work, inputs } = spec;
    if (!inputs.every(({ from }) => this.steps.has(from))) {
      throw new UsageError(
        'This stream belongs to another environment, or to a job that has been executed. Start the next job from a source',
      );
    }
    const isBounded = work.kind === 'source' ? work.source.bounded : inputs.every(({ from }) => from.isBounded);
    const step = {
      ...spec,
      loop: this.loopOf(spec),
      isBounded,
      isGenerated: this.isGenerating,
      declaration: new Error(),
    };
    this.steps.add(step);
    this.onChange(false);
    return step;
  }

  closeLoop(head: Step, feedback: readonly StepInput[]): void {
    const { loop } = head;
    this.openLoop = undefined;
    if (feedback.some(({ from }) => from.loop !== loop))
      throw new UsageError(`What "${head.name}" feeds back must be made from the stream that its function is given`);
    head.feedback = feedback;
    if (loop!.hasRounds) return;
    // Without rounds, what leads out of the loop is a step like any other.
    const onTheWayBack = new Set(feedback.map(({ from }) => from));
    for (const step of onTheWayBack) for (const { from } of step.inputs) onTheWayBack.add(from);
    for (const step of this.steps) if (step.loop === loop && !onTheWayBack.has(step)) step.loop = undefined;
  }

  generate(declare: () => void): void {
    this.isGenerating = true;
    try {
      declare();
    } finally {
      this.isGenerating = false;
    }
  }

  some(holds: (step: Step) => boolean): boolean {
    return [...this.steps].some(holds);
  }

  takeAll(): Step[] {
    const steps = [...this.steps];
    this.steps = new Set();
    this.onChange(true);
    return steps;
  }

  private loopOf({ loop, inputs }: StepSpec): Loop | undefined {
    if (loop && this.openLoop) throw new UsageError('An iteration cannot be inside another. One may follow another');
    const loops = inputs.flatMap(({ from, sideOutput }) => (sideOutput === LOOP_EXIT ? [] : (from.loop ?? [])));
    if (loops.some((other) => other.hasRounds && other !== this.openLoop))
      throw new UsageError(
        'This stream belongs to the rounds of an iteration. Outside it, use what the iteration returns',
      );
    if (loop) return (this.openLoop = loop);
    return loops.find((other) => other === this.openLoop);
  }
}
