/** The known name that `given` is most likely a slip for, if any is near. Case and separators do not count. */
export function suggest(given: string, known: readonly string[]): string | undefined {
  const letters = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, '');
  const typed = letters(given).slice(0, 64);
  const ranked = known.map((name) => ({ name, distance: editDistance(typed, letters(name)) }));
  const [nearest] = ranked.sort((a, b) => a.distance - b.distance);
  if (nearest && nearest.distance <= Math.max(2, typed.length / 3)) return nearest.name;
  return typed.length < 3
    ? undefined
    : known.find((name) => letters(name).includes(typed) || typed.includes(letters(name)));
}

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + Number(a[i] !== b[j])));
    row = next;
  }
  return row[b.length];
}
