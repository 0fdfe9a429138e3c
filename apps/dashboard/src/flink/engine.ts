/** Whether the server stands in front of a Flink cluster. It writes that into the page. */
export const isOnFlink = document.querySelector<HTMLMetaElement>('meta[name=engine]')?.content === 'flink';

/** The tabs of a job whose figures Flink has. */
export const FLINK_TABS = ['.', 'exceptions', 'checkpoints'] as const;

/** All of them, or in front of Flink only those that it can supply. */
export function onFlinkOnly<Key extends string, Value>(
  all: Readonly<Record<Key, Value>>,
  supplied: readonly NoInfer<Key>[],
): Readonly<Record<string, Value>> {
  return isOnFlink ? Object.fromEntries(supplied.map((key) => [key, all[key]])) : all;
}
