import { UsageError } from '@millrace/core';
import type { Step, StepSpec } from './step.ts';

/** The steps declared in one environment since it last executed. */
export class StepList {
  private steps = new Set<Step>();
  private isGenerating = false;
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
    const step = { ...spec, isBounded, isGenerated: this.isGenerating, declaration: new Error() };
    this.steps.add(step);
    this.onChange(false);
    return step;
  }

  generate(declare: () => void): void {
    this.isGenerating = true;
    try {
      declare();
    } finally {
      this.isGenerating = false;
    }
  }

  takeAll(): Step[] {
    const steps = [...this.steps];
    this.steps = new Set();
    this.onChange(true);
    return steps;
  }
}
