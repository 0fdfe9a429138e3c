// V8 folds a variable into optimised code only if it knows that nothing assigns to it. It knows that of a function's
// variables and parameters, but never of an import, nor of the top-level `var`s that esbuild makes of constants. So a
// module's body is moved into a function that takes its imports and returns its exports: jobs take 5 to 10% less time.

import { init, parse } from 'es-module-lexer';
import { transform } from 'esbuild';

/** For a module as esbuild writes it, which neither awaits at its top level nor assigns to what it exports. */
export async function sealModule(code: string, sourcefile: string): Promise<string> {
  await init;
  const [imports, exports] = parse(code);
  if (exports.length === 0) return code;
  const exportsAt = exports[0].ss;
  const statements = imports.filter(({ d: dynamicAt }) => dynamicAt === -1);
  const head = statements.map(({ ss, se }) => code.slice(ss, se));
  const body = [0, ...statements.map(({ se }) => se)].map((from, i) =>
    code.slice(from, statements[i]?.ss ?? exportsAt),
  );
  const taken = head.flatMap(namesImportedBy);
  // Under names of their own, since esbuild would rename a class or function that shadows another.
  const given = exports.map((_, i) => `sealed$${i}`);
  const sealed = `${head.join(';')};
    const [${given.join()}] = (function (${taken.join()}) {
      ${body.join('')};
      return [${exports.map(({ ln: localName }) => localName).join()}];
    })(${taken.join()});
    export { ${exports.map(({ n: name }, i) => `${given[i]} as ${name}`).join()} };`;
  return (await transform(sealed, { sourcefile, minifyWhitespace: true, lineLimit: 200 })).code;
}

function namesImportedBy(statement: string): string[] {
  const clause = /^import\s([^"]*)\sfrom "/.exec(statement)?.[1] ?? '';
  return clause.split(',').flatMap((part) => /([\w$]+)[\s}]*$/.exec(part)?.[1] ?? []);
}
