interface Round {
  /** Below zero if arrivals have overtaken the news that they were sent. */
  underWay: number;
  readonly waiting: (() => void)[];
}

/**
 * Splits that are found together are read only once all of them hold the watermark back downstream. On one machine a
 * frame has arrived when it has been sent. Here, probes that follow the frames tell when they have.
 */
export class Probes {
  /** By the source's vertex. */
  private readonly rounds: Round[] = [];

  afterArrival(vertex: number, sent: number, action: () => void): void {
    this.roundOf(vertex).waiting.push(action);
    this.count(vertex, sent);
  }

  noteArrival(vertex: number): void {
    this.count(vertex, -1);
  }

  private count(vertex: number, change: number): void {
    const round = this.roundOf(vertex);
    if ((round.underWay += change) <= 0) for (const action of round.waiting.splice(0)) action();
  }

  private roundOf(vertex: number): Round {
    return (this.rounds[vertex] ??= { underWay: 0, waiting: [] });
  }
}
