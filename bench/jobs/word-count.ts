import { createEnvironment } from 'millrace';
import { countWords } from './count-words.ts';
import { executeTimed } from './measure.ts';

const env = createEnvironment();
countWords(env.readTextFile(env.parameters.string('input')));
await executeTimed(env);
