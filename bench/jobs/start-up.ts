import { createEnvironment } from 'millrace';
import { countWords } from './count-words.ts';
import { executeTimed } from './measure.ts';

const env = createEnvironment();
countWords(env.fromCollection(['to', 'be', 'or', 'not', 'to', 'be', 'that', 'is', 'the', 'question']));
await executeTimed(env);
