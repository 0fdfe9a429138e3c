import { ByteReader } from '@millrace/core';
import type { Decoder } from './codec.ts';
import { KEY_AT, keyBytesOf, kindOf, type Pages, sizeOf } from './entries.ts';

const NOTHING = new ByteReader(new Uint8Array(0));

/** Stands at one entry of some pages, from the first. */
export class Cursor {
  isDone = false;
  view = NOTHING.view;
  at = 0;
  private reader = NOTHING;
  private end = 0;
  private readonly pages: Iterator<Uint8Array>;
  private readonly decoders: readonly Decoder[];

  /** `decoders` go by kind. */
  constructor(pages: Pages, decoders: readonly Decoder[] = []) {
    this.pages = pages[Symbol.iterator]();
    this.decoders = decoders;
    this.turnPage();
  }

  get kind(): number {
    return kindOf(this.view, this.at);
  }

  get entryBytes(): number {
    return sizeOf(this.view, this.at);
  }

  advance(): void {
    this.at += sizeOf(this.view, this.at);
    if (this.at === this.end) this.turnPage();
  }

  /** A fresh copy of the record. */
  peek(): unknown {
    this.reader.position = this.at + KEY_AT + keyBytesOf(this.view, this.at);
    return this.decoders[this.kind](this.reader);
  }

  take(): unknown {
    const record = this.peek();
    this.advance();
    return record;
  }

  protected standWith(other: Cursor): void {
    this.isDone = other.isDone;
    this.reader = other.reader;
    this.view = other.view;
    this.at = other.at;
  }

  private turnPage(): void {
    const page = this.pages.next();
    this.isDone = page.done === true;
    this.reader = page.done ? NOTHING : new ByteReader(page.value);
    this.view = this.reader.view;
    this.at = 0;
    this.end = this.view.byteLength;
  }
}
