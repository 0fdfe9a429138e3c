// Input in the shape of the Nexmark benchmark: of each 50 events, 1 is a new person, 3 are auctions and 46 are bids.

import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cachedFolder } from '../../scripts/services/install.ts';
import { draw } from '../jobs/hash.ts';

const EVENTS_PER_ROUND = 50;
const AUCTIONS_PER_ROUND = 3;
const OPEN_AUCTIONS = 100;
const ACTIVE_PEOPLE = 1000;
/** More events than an auction is open for. Prices differ by their event's number within it, so rankings have no ties. */
const PRICE_STEP = 4096;
const SIDE_INPUT_KEYS = 10_000;
/** Shortly before a day ends, so that daily figures have two. */
const FIRST_TIME = Date.UTC(2025, 0, 1, 23, 59, 50);
const EVENTS_PER_WRITE = 50_000;

const STATES = ['AZ', 'CA', 'ID', 'OR', 'WA', 'WY'];
const CITIES = ['Phoenix', 'Los Angeles', 'Boise', 'Portland', 'Seattle', 'Cheyenne'];
const CHANNELS = ['Google', 'Facebook', 'Baidu', 'Apple'];

export function auctionEvent(index: number): object {
  const below = (seed: number, bound: number): number => draw(seed, index, bound);
  const word = (seed: number, length: number): string =>
    Array.from({ length: Math.ceil(length / 6) }, (_, part) => below(100 * seed + part, 2 ** 31).toString(36))
      .join('')
      .slice(0, length);
  const time = (later = 0): string => new Date(FIRST_TIME + index + later).toISOString().replace('T', ' ').slice(0, -1);
  const price = (seed: number): number =>
    Math.floor(10 ** (2 + below(seed, 6000) / 1000) / PRICE_STEP) * PRICE_STEP + (index % PRICE_STEP);
  /** Often the one that is in demand, else any recent one. */
  const recent = (seed: number, latest: number, among: number, oneIn: number): number =>
    below(seed, oneIn) > 0 ? latest - (latest % 100) : Math.max(0, latest - below(seed + 1, among));

  const [round, place] = [Math.floor(index / EVENTS_PER_ROUND), index % EVENTS_PER_ROUND];
  const common = { dateTime: time(), extra: word(1, 40 + below(2, 20)) };
  if (place === 0) {
    const home = below(3, STATES.length);
    const contact = { name: `user ${word(4, 8)}`, emailAddress: `${word(5, 7)}@example.com`, creditCard: word(6, 16) };
    return { event_type: 0, person: { id: round, ...contact, city: CITIES[home], state: STATES[home], ...common } };
  }
  if (place <= AUCTIONS_PER_ROUND) {
    const item = { id: round * AUCTIONS_PER_ROUND + place - 1, itemName: word(7, 16), description: word(8, 80) };
    const terms = { initialBid: price(9), reserve: price(9) + price(10), expires: time(1 + below(11, 3000)) };
    const seller = recent(12, round, ACTIVE_PEOPLE, 4);
    return { event_type: 1, auction: { ...item, ...terms, seller, category: 10 + below(14, 5), ...common } };
  }
  const channel = below(15, 2) === 0 ? CHANNELS[below(16, CHANNELS.length)] : `channel-${below(17, 10_000)}`;
  const query = below(18, 10) > 0 && channel.startsWith('channel') ? `&channel_id=${channel.slice(8)}` : '';
  const url = `https://example.com/${word(19, 5)}/${word(20, 5)}/${word(21, 5)}/item.htm?query=1${query}`;
  const auction = recent(22, (round + 1) * AUCTIONS_PER_ROUND - 1, OPEN_AUCTIONS, 2);
  const bid = { auction, bidder: recent(24, round, ACTIVE_PEOPLE, 4), price: price(26), channel, url };
  return { event_type: 2, bid: { ...bid, ...common } };
}

/** Writes `side-input.csv`, and the folder `events`, whose files take turns at the events and so keep pace in time. */
function writeAuctionEvents(folder: string, count: number, files: number): void {
  mkdirSync(join(folder, 'events'));
  writeFileSync(
    join(folder, 'side-input.csv'),
    Array.from({ length: SIDE_INPUT_KEYS }, (_, key) => `${key},v${key}\n`).join(''),
  );
  for (let start = 0; start < count; start += EVENTS_PER_WRITE) {
    const lines = Array.from(
      { length: Math.min(EVENTS_PER_WRITE, count - start) },
      (_, i) => `${JSON.stringify(auctionEvent(start + i))}\n`,
    );
    for (let file = 0; file < files; file++) {
      const text = lines.filter((_, i) => i % files === file).join('');
      appendFileSync(join(folder, 'events', `${file}.json`), text, { flush: start + EVENTS_PER_WRITE >= count });
    }
  }
}

export function generateAuctionEvents(count: number, files: number): Promise<string> {
  return cachedFolder('auctions', [count, files, readFileSync(import.meta.filename, 'utf8')].join(), async (folder) => {
    console.error(`Writing ${count.toLocaleString('en')} auction events`);
    await Promise.resolve(writeAuctionEvents(folder, count, files));
  });
}
