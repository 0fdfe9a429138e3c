import type { Plan } from '@millrace/protocol/client';
import type { ReactNode } from 'react';
import { Diagram } from './diagram.tsx';
import { headsFedBy } from './feedback.ts';
import labels from './graph.module.css';
import { text } from './text.ts';
import classes from './vertex-card.module.css';

const SIZE = { width: 232, height: 112 };

/** A job's graph before it runs. The plan has at least one vertex. */
export function PlanGraph({ plan: { nodes } }: { readonly plan: Plan }): ReactNode {
  return (
    <Diagram
      label={text.plan}
      shapes={nodes.map(({ id, inputs = [] }) => ({
        id,
        inputs: inputs.map((input) => input.id),
        feedsBackTo: headsFedBy(id, nodes),
        ...SIZE,
      }))}
      needsFigures
      drawVertex={(at) => <PlannedVertex node={nodes[at]} />}
      drawLabel={(at, input) => <span className={labels.edgeLabel}>{nodes[at].inputs![input].ship_strategy}</span>}
    />
  );
}

function PlannedVertex({ node: { description, parallelism } }: { readonly node: Plan['nodes'][number] }): ReactNode {
  const name = operatorsOf(description).join(' → ');
  return (
    <div className={classes.planned}>
      <div className={classes.name} title={name}>
        {name}
      </div>
      <div className={classes.status}>{text.parallelismOf(parallelism)}</div>
    </div>
  );
}

/** A description is HTML, as in Flink: a line for each operator, with its name escaped by number. */
function operatorsOf(description: string): string[] {
  return description
    .split(/<br\/>(?:\+- )?/)
    .slice(0, -1)
    .map((name) => name.replace(/&#(\d+);/g, (_, code: string) => String.fromCharCode(Number(code))));
}
