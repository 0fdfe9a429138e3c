import { scalarFunction } from 'millrace/sql';

export const countChar = scalarFunction({
  parameters: ['STRING', 'STRING'],
  returns: 'BIGINT',
  evaluate(text, character) {
    let count = 0;
    for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count++;
    return BigInt(count);
  },
});
