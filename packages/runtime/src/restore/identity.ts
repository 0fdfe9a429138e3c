import type { Plan, PlanNode } from '@millrace/core';
import { digest } from '../digest.ts';
import type { JobIdentity, StepIdentity } from '../storage/manifest.ts';

/** A step of the running job that checkpoints hold something for. */
export interface StatefulStep extends StepIdentity {
  readonly node: number;
}

export function statefulSteps({ nodes }: Plan): StatefulStep[] {
  /** By node. A stateless one passes its producers' places on, so adding or removing it changes no place. */
  const places: string[][] = [];
  const paths: string[] = [];
  return nodes.flatMap((node, index) => {
    const own = describe(node);
    const before = node.inputs.flatMap(({ from }) => places[from]);
    const place = digest([own?.kind, own?.role === 'source' ? own.target : null, before]);
    places[index] = own ? [place] : before;
    paths[index] = digest([own, node.code, node.inputs.map(({ from }) => paths[from])]);
    if (!own) return [];
    const { name, uid = null } = node;
    return { ...own, node: index, name, uid, code: digest([own.target, node.code]), place, path: paths[index] };
  });
}

function describe({ work, state }: PlanNode): Pick<StepIdentity, 'role' | 'kind' | 'target'> | undefined {
  if (work.kind === 'source')
    return { role: 'source', kind: `source ${work.source.name}`, target: work.source.identity ?? null };
  if (work.kind === 'sink' && work.sink.commit) {
    return { role: 'sink', kind: `sink ${work.sink.name}`, target: work.sink.identity ?? null };
  }
  return state && { role: 'operator', kind: state.kind, target: null };
}

/** `launch` is a digest of the script and its arguments. */
export function identityOfJob({ name }: Plan, steps: readonly StatefulStep[], launch: string): JobIdentity {
  return { name, launch, code: digest(steps.map(({ path }) => path)) };
}
