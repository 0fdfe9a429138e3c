// Decides which stored step is which step of the job. A uid settles it. Without one, steps of a kind are paired only
// on evidence that fits exactly one on each side; what is left over on both sides is ambiguous, and is never guessed.

import type { StepIdentity } from '../storage/manifest.ts';

export interface Pairing<Current, Stored> {
  readonly pairs: Map<Current, Stored>;
  readonly unpaired: readonly Stored[];
  /** Those of the unpaired that might be one of the job's steps. */
  readonly ambiguous: readonly Stored[];
}

type Evidence = (step: StepIdentity) => string;

/** Strongest first. */
const EVIDENCE: readonly Evidence[] = [(step) => step.name, (step) => step.path, (step) => step.code];
/** A step's place says nothing once one of its kind has been added or removed, which shifts the others. */
const EVIDENCE_OF_PLACE: readonly Evidence[] = [(step) => step.place + step.code, (step) => step.place];

export function pairSteps<Current extends StepIdentity, Stored extends StepIdentity>(
  current: readonly Current[],
  stored: readonly Stored[],
  { isSameCode, isSameLaunch }: { isSameCode: boolean; isSameLaunch: boolean },
): Pairing<Current, Stored> {
  const pairs = new Map<Current, Stored>();
  const taken = new Set<Stored>();
  const pair = (step: Current, match: Stored | undefined): void => {
    if (!match || pairs.has(step) || taken.has(match)) return;
    pairs.set(step, match);
    taken.add(match);
  };

  for (const step of current)
    pair(
      step,
      stored.find(({ uid }) => uid !== null && uid === step.uid),
    );
  const ambiguous: Stored[] = [];
  for (const kind of new Set(stored.map((step) => step.kind))) {
    const ours = current.filter((step) => step.kind === kind && !pairs.has(step));
    const theirs = stored.filter((step) => step.kind === kind && step.uid === null);
    const isAsMany = ours.length === theirs.length;
    for (const evidence of isAsMany ? [...EVIDENCE, ...EVIDENCE_OF_PLACE] : EVIDENCE) {
      for (const step of ours) {
        const alike = (other: StepIdentity): boolean => evidence(other) === evidence(step);
        const matches = theirs.filter(alike);
        if (matches.length === 1 && ours.filter(alike).length === 1) pair(step, matches[0]);
      }
    }
    // Steps made by a loop differ only in what their functions capture, which any edit or argument may have changed.
    const isInOrder = isSameLaunch || (isSameCode && ours.every((step) => pairs.has(step) || step.uid !== null));
    if (isAsMany && (isInOrder || ours.length === 1)) ours.forEach((step, index) => pair(step, theirs[index]));
    if (ours.some((step) => !pairs.has(step))) ambiguous.push(...theirs.filter((step) => !taken.has(step)));
  }
  return { pairs, ambiguous, unpaired: stored.filter((step) => !taken.has(step)) };
}
