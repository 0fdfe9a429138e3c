// Runs an automaton over one key's events, which come in order of time. It knows nothing of streams: its state is a
// plain value that the caller keeps, and the caller tells it when time has passed.

import { type Heap, popFromHeap, pushToHeap, removeBelow } from '@millrace/core';
import { History, type StoredHistory } from './history.ts';
import { Lockstep } from './lockstep.ts';
import { NONE } from './pool.ts';
import { END, newCells, Runs } from './runs.ts';
import type { Skipping } from './skipping.ts';
import { type Automaton, type Edge, movesFrom, patienceOf } from './states.ts';
import { Trial } from './trial.ts';

export interface MatcherState extends StoredHistory {
  /** The nodes of matches that wait for an earlier run, which may yet discard them. By their start. */
  readonly complete: Heap<number>;
  /** When the next run's time is up, or Infinity. */
  deadline: number;
}

interface MatcherRules {
  readonly automaton: Automaton;
  readonly skipping: Skipping | undefined;
  /** Whether runs that are out of time become outcomes. */
  readonly tellsTimeouts: boolean;
}

/** Its node holds its events until it is released. A `miss` is a match that skipping has failed on. */
export interface Outcome {
  readonly kind: 'match' | 'timeout' | 'miss';
  readonly node: number;
  readonly error?: unknown;
}

interface Change {
  /** Or the head of a group that moves in lockstep. */
  readonly run: number;
  readonly moves: readonly Edge[];
}

export function newMatcherState(): MatcherState {
  return { cells: newCells(), events: [NONE], position: 0, complete: [], deadline: Infinity };
}

export class Matcher {
  /** For the caller to take. */
  readonly outcomes: Outcome[] = [];
  readonly history: History;
  private readonly rules: MatcherRules;
  private readonly runs: Runs;
  private readonly lockstep: Lockstep;
  private readonly trial: Trial;
  private state = newMatcherState();

  constructor(rules: MatcherRules) {
    const { names, states } = rules.automaton;
    this.rules = rules;
    this.history = new History(names.length);
    this.runs = new Runs(states.length);
    this.lockstep = new Lockstep(this.runs, this.history);
    this.trial = new Trial(names, this.history, this.lockstep);
  }

  /** Goes on with one key's state, which it changes in place. The outcomes of the key before must have been read. */
  turnTo(state: MatcherState): void {
    this.state = state;
    this.history.turnTo(state);
    this.runs.turnTo(state.cells);
  }

  /** If so, its state is as good as new once the outcomes have been read. */
  get isIdle(): boolean {
    return this.runs.firstGroup === NONE;
  }

  /** Ends the runs whose time is up by `time`. It comes before the events of that time. */
  expire(time: number): void {
    const { runs } = this;
    const expired: number[] = [];
    for (let run = runs.oldest; run !== END && this.endOfWindow(run) <= time; run = runs.after(run)) expired.push(run);
    for (let head = runs.firstGroup; head !== NONE; head = runs.nextGroup(head)) {
      for (let run = runs.afterInGroup(head); run !== head && runs.dueOf(run) <= time; run = runs.afterInGroup(run)) {
        expired.push(run);
      }
    }
    this.end(expired);
  }

  /** It may keep `event`. If a condition throws, nothing has changed. */
  offer(event: unknown, time: number, now: number): void {
    this.trial.begin(event, time, now);
    const changes = this.plan();
    if (changes.length > 0) this.apply(changes, event, time);
  }

  private plan(): Change[] {
    const { runs, trial } = this;
    const { automaton } = this.rules;
    const changes: Change[] = [];
    for (let head = runs.firstGroup; head !== NONE; head = runs.nextGroup(head)) {
      const state = automaton.states[runs.stateOf(head)];
      let common: Edge[] | undefined;
      for (let run = runs.afterInGroup(head); run !== head; run = runs.afterInGroup(run)) {
        trial.turnTo(run);
        const moves = common ?? movesFrom(automaton, state, trial);
        if (trial.looks === 0) common = moves;
        const isInLockstep = common?.length === 1 && common[0].target === state && runs.afterInGroup(run) !== head;
        if (moves) changes.push({ run: isInLockstep ? head : run, moves });
        if (isInLockstep || (!moves && trial.looks === 0)) break;
      }
    }
    trial.turnTo(END);
    const moves = movesFrom(automaton, automaton.start, trial);
    if (moves) changes.push({ run: END, moves });
    return changes;
  }

  /** Puts each run's successors in its place. `END` stands for the run that has no events yet. */
  private apply(changes: readonly Change[], event: unknown, time: number): void {
    const { runs, history } = this;
    const finished: number[] = [];
    let stored = NONE;
    runs.indexGroups();
    for (const { run, moves } of changes) {
      if (run !== END && runs.headOf(run) === run) {
        this.lockstep.take(run, this.stepOf(moves[0]), (stored ||= history.store(event)), time);
        continue;
      }
      const parent = this.lockstep.nodeOf(run);
      let isKept = run === END;
      let before = run;
      for (const move of moves) {
        const { action, target } = move;
        let node = parent;
        if (action === 'take') {
          node = history.extend(parent, this.stepOf(move), (stored ||= history.store(event)), time);
        } else if (run === END) {
          continue;
        } else if (!isKept && target.id === runs.stateOf(run)) {
          isKept = true;
          before = runs.after(run);
          continue;
        }
        history.retain(node);
        const start = history.positionOf(history.rootOf(node));
        const successor = runs.add(target.id, node, start, history.timeOf(node) + patienceOf(target), before);
        if (target.kind === 'final') finished.push(successor);
      }
      if (!isKept) history.release(runs.remove(run));
    }
    this.end(finished);
  }

  private end(ended: readonly number[]): void {
    const { runs } = this;
    const { complete } = this.state;
    const timedOut: number[] = [];
    for (const run of runs.inOrder(ended)) {
      this.lockstep.nodeOf(run);
      if (this.rules.automaton.states[runs.stateOf(run)].kind === 'normal') timedOut.push(runs.remove(run));
      else pushToHeap(complete, { rank: runs.startOf(run), value: runs.remove(run) });
    }
    const { skipping } = this.rules;
    while (complete.length > 0 && (!skipping || complete[0].rank <= runs.startOf(runs.oldest))) {
      const node = popFromHeap(complete);
      try {
        if (skipping) this.discardBefore(skipping(this.history, node));
        this.outcomes.push({ kind: 'match', node });
      } catch (error) {
        this.outcomes.push({ kind: 'miss', node, error });
      }
    }
    for (const node of timedOut) {
      if (this.rules.tellsTimeouts) this.outcomes.push({ kind: 'timeout', node });
      else this.history.release(node);
    }
    this.state.deadline = Math.min(this.endOfWindow(runs.oldest), runs.tidyUp(this.history));
  }

  private discardBefore(position: number): void {
    const { runs, history } = this;
    while (runs.startOf(runs.oldest) < position) history.release(runs.remove(runs.oldest));
    for (const node of removeBelow(this.state.complete, position)) history.release(node);
  }

  private stepOf({ step }: Edge): number {
    return this.rules.automaton.names.indexOf(step!.body as string);
  }

  private endOfWindow(run: number): number {
    const { history, runs, rules } = this;
    return run === END ? Infinity : history.timeOf(history.rootOf(runs.nodeOf(run))) + rules.automaton.within;
  }
}
