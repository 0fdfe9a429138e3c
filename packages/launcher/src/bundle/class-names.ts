// esbuild writes a class that mentions itself as `var Point = class _Point {`, which changes its `name`. Its own
// remedy, `keepNames`, also renames every closure as it is made, which is slow in a function that runs per record.

const renamedClass = /^ *(?:var |let )?([\w$]+?)\d* = class _\1\d*(?: extends .*)? \{$/gm;

/** Adds only to the ends of lines, so the source map still holds. */
export function restoreClassNames(code: string): string {
  return code.replace(renamedClass, (opening) => {
    const [, name] = /class _([\w$]+)/.exec(opening) ?? [];
    return `${opening} static { Object.defineProperty(this, 'name', { value: ${JSON.stringify(name)} }); }`;
  });
}
