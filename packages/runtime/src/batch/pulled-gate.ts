import { recordDecoder } from '@millrace/core';
import type { Channel, GateOptions } from '../exchange/gate.ts';
import * as frame from '../exchange/frame.ts';
import { BatchGate } from './batch-gate.ts';

/** For a step that reads its stored channels side by side, as it needs them. To the subtask they have all ended. */
export class PulledGate extends BatchGate {
  constructor(options: GateOptions) {
    super(options);
    this.agenda = [];
  }

  pull(): Iterable<unknown>[] {
    return this.options.channels.map((channel) => this.recordsOf(channel));
  }

  private *recordsOf({ inbox, route }: Channel): Generator<unknown> {
    let known: { readonly layout: string; readonly decode: ReturnType<typeof recordDecoder> } | undefined;
    for (; inbox.poll(); inbox.release(0)) {
      const { reader, layout } = inbox;
      if (known?.layout !== layout) known = { layout, decode: recordDecoder(layout) };
      while (reader.position < inbox.elementsEnd) {
        const tag = reader.uint8();
        if (tag === frame.WATERMARK || tag === frame.LATENCY_MARKER) reader.float64();
        if (tag !== frame.RECORD) continue;
        reader.skip(frame.recordPrefixBytes(route.hasTimestamps) - 1);
        this.recordsIn++;
        yield known.decode(reader);
      }
    }
  }
}
