// A binary heap in a plain array, which can be state. Entries that tie leave it in the same order as they leave Java's
// PriorityQueue, since that order decides which of Flink's matches survives skipping.

interface Entry<T> {
  readonly rank: number;
  readonly value: T;
}

/** Its first entry is the least. */
export type Heap<T> = Entry<T>[];

/** Rebuilding a larger heap for each of its entries would be quadratic, so there ties may part from Java's. */
const LARGEST_TO_REBUILD = 1024;

export function pushToHeap<T>(heap: Heap<T>, entry: Entry<T>): void {
  let place = heap.push(entry) - 1;
  for (let parent; place > 0 && entry.rank < heap[(parent = (place - 1) >> 1)].rank; place = parent) {
    heap[place] = heap[parent];
  }
  heap[place] = entry;
}

export function popFromHeap<T>(heap: Heap<T>): T {
  const { value } = heap[0];
  const last = heap.pop()!;
  if (heap.length > 0) sink(heap, 0, last);
  return value;
}

/** Removes and gives the values whose rank is below `rank`. */
export function removeBelow<T>(heap: Heap<T>, rank: number): T[] {
  const removed: T[] = [];
  while (heap.length > LARGEST_TO_REBUILD && heap[0].rank < rank) removed.push(popFromHeap(heap));
  if (heap.length === 0 || heap[0].rank >= rank) return removed;
  for (const entry of heap.splice(0)) {
    if (entry.rank < rank) removed.push(entry.value);
    else heap.push(entry);
  }
  for (let place = (heap.length >> 1) - 1; place >= 0; place--) sink(heap, place, heap[place]);
  return removed;
}

function sink<T>(heap: Heap<T>, place: number, entry: Entry<T>): void {
  for (let child; (child = 2 * place + 1) < heap.length; place = child) {
    if (child + 1 < heap.length && heap[child + 1].rank < heap[child].rank) child++;
    if (entry.rank <= heap[child].rank) break;
    heap[place] = heap[child];
  }
  heap[place] = entry;
}
