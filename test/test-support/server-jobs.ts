/** The text of a job whose `body` starts on line 3. */
export function jobSource(body: string, options = '') {
  return [
    "import { createEnvironment, discard, tumbling } from 'millrace';",
    `const env = createEnvironment(${options});`,
    body,
    "await env.execute('From the script');",
  ].join('\n');
}

export const endlessJob = jobSource('env.fromSequence(1, Infinity, { perSecond: 50 }).print();');
