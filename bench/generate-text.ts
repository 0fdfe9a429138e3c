import { appendFileSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { draw } from './jobs/hash.ts';
import { CACHE } from './paths.ts';

const VOCABULARY = 50_000;
const WORDS_PER_LINE = 12;
const WORDS_PER_WRITE = 10_000 * WORDS_PER_LINE;
const ASCII = [...'abcdefghijklmnopqrstuvwxyz'];
/** Letters of two, three and four bytes in UTF-8. */
const OTHER_ALPHABETS = ['aeinrstéèüößñ', 'абвгдежзиклмнопрст', '水車川流時間言葉数𠮷'].map((letters) => [...letters]);

/**
 * Writes `words` words, the same on every call, and returns their folder. There is a file for each subtask, because
 * Flink's text reader does not split a file.
 */
export function generateText(words: number, files: number): string {
  const folder = join(CACHE, `text-${words}-${files}`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const vocabulary = Array.from({ length: VOCABULARY }, (_, rank) => spell(rank));
  const share = Math.ceil(words / files);
  for (let first = 0; first < words; first += share) {
    const end = Math.min(first + share, words);
    for (let index = first; index < end;) {
      let text = '';
      for (let count = 1; count <= WORDS_PER_WRITE && index < end; count++) {
        text += vocabulary[drawRank(index++)] + (count % WORDS_PER_LINE === 0 || index === end ? '\n' : ' ');
      }
      // Or the system would write it out during the first timed runs.
      appendFileSync(join(folder, `from-${first}.txt`), text, { flush: index === end });
    }
  }
  return folder;
}

/** A rank that is uniform on a log scale follows Zipf's law. */
function drawRank(index: number): number {
  return Math.floor((VOCABULARY + 1) ** (draw(1, index, 2 ** 30) / 2 ** 30)) - 1;
}

/** Frequent words are short, as in real text. One word in twenty is not ASCII. */
function spell(rank: number): string {
  const alphabet = rank % 20 === 19 ? OTHER_ALPHABETS[rank % OTHER_ALPHABETS.length] : ASCII;
  const length = 2 + Math.floor(Math.log10(rank + 1)) + draw(2, rank, 4);
  return Array.from({ length }, (_, place) => alphabet[draw(3 + place, rank, alphabet.length)]).join('');
}
