import '@xyflow/react/style.css';

import { useElementSize, useViewportSize } from '@mantine/hooks';
import { Background, ReactFlow, ViewportPortal } from '@xyflow/react';
import { Fragment, useId, useMemo, type FocusEvent, type ReactNode } from 'react';
import { CameraButtons } from './camera-buttons.tsx';
import classes from './diagram.module.css';
import labels from './graph.module.css';
import { layOut, type Box, type Shape, type Size } from './layout.ts';
import { text } from './text.ts';
import { useCamera } from './use-camera.ts';
import { overlaps, PADDING, seenThrough, ZOOM } from './viewports.ts';

interface DiagramProps {
  readonly label: string;
  /** At least one. Producers come first, which is also the order for the keyboard. */
  readonly shapes: readonly (Shape & { readonly feedsBackTo: readonly string[] })[];
  readonly chosenId?: string;
  /** Starts close enough to read figures, even if part of the graph is then out of view. */
  readonly needsFigures?: boolean;
  /** `isSimple` if the vertex is too small to read, or out of view. */
  readonly drawVertex: (at: number, isSimple: boolean) => ReactNode;
  readonly drawLabel: (at: number, input: number) => ReactNode;
  readonly edgeLook?: (at: number, input: number) => 'full' | 'chosen' | undefined;
  /** Stands below the drawing, beside its buttons. */
  readonly children?: ReactNode;
}

/** Vertices stand in a column where the graph has less width than this. */
const NARROW = 560;
/** What follows the graph must begin within the window. */
const HEIGHT = { least: 160, leastLimit: 340, windowShare: 0.48 };

/** Vertices and their edges, to pan and zoom. */
export function Diagram(props: DiagramProps): ReactNode {
  const { ref, width } = useElementSize();
  const { height } = useViewportSize();
  const room = { width, height: Math.max(HEIGHT.leastLimit, Math.round(HEIGHT.windowShare * height)) };
  return (
    <section ref={ref} aria-label={props.label} className={classes.diagram}>
      {width > 0 && <Drawing {...props} room={room} />}
    </section>
  );
}

function Drawing({ shapes, room, ...props }: DiagramProps & { readonly room: Size }): ReactNode {
  const direction = room.width < NARROW ? 'TB' : 'LR';
  const shapesJson = JSON.stringify(
    shapes.map((shape) => ({ ...shape, inputs: [...shape.inputs, ...shape.feedsBackTo] })),
  );
  const isFeedback = (at: number, input: number): boolean => input >= shapes[at].inputs.length;
  const layout = useMemo(() => layOut(JSON.parse(shapesJson) as Shape[], direction), [shapesJson, direction]);
  const leastZoom = props.needsFigures ? ZOOM.figures : ZOOM.names;
  const frame = frameFor(layout.bounds, room, leastZoom);
  const camera = useCamera({ layout, frame, chosenId: props.chosenId ?? shapes[0].id, leastZoom });
  const seen = seenThrough(camera.viewport, frame);
  const isFar = camera.viewport.zoom < ZOOM.figures;
  const arrowId = useId();
  const revealOnFocus = (box: Box) => (event: FocusEvent) =>
    event.target.matches(':focus-visible') && camera.reveal(box);

  return (
    <>
      <div style={{ height: frame.height }} data-far={isFar || undefined}>
        <ReactFlow
          viewport={camera.viewport}
          onViewportChange={camera.moveTo}
          minZoom={ZOOM.least}
          maxZoom={ZOOM.most}
          elementsSelectable={false}
          deleteKeyCode={null}
          panActivationKeyCode={null}
          zoomOnScroll={false}
          zoomOnDoubleClick={false}
          preventScrolling={false}
          disableKeyboardA11y
        >
          {!isFar && <Background gap={18} />}
          <ViewportPortal>
            <svg className={classes.edges} aria-hidden>
              <marker
                id={arrowId}
                viewBox="0 0 8 8"
                refX="7"
                refY="4"
                markerWidth="5"
                markerHeight="5"
                orient="auto-start-reverse"
              >
                <path d="M0,0 8,4 0,8z" />
              </marker>
              {layout.routes.map((routes, at) =>
                routes.map(({ path }, input) =>
                  isFeedback(at, input) ? (
                    <path key={input} d={path} markerStart={`url(#${arrowId})`} strokeDasharray="5 4" />
                  ) : (
                    <path key={input} d={path} markerEnd={`url(#${arrowId})`} data-look={props.edgeLook?.(at, input)} />
                  ),
                ),
              )}
            </svg>
            {shapes.map(({ id }, at) => {
              const box = layout.boxes.get(id)!;
              return (
                <Fragment key={id}>
                  {layout.routes[at].map(({ label }, input) => (
                    <div
                      key={input}
                      className={classes.label}
                      style={{ left: label.x, top: label.y }}
                      onFocus={revealOnFocus({ ...label, width: 1, height: 1 })}
                    >
                      {isFeedback(at, input) ? (
                        <span className={labels.edgeLabel}>{text.feedback}</span>
                      ) : (
                        props.drawLabel(at, input)
                      )}
                    </div>
                  ))}
                  <div
                    className={classes.place}
                    style={{ left: box.x, top: box.y, width: box.width, height: box.height }}
                    onFocus={revealOnFocus(box)}
                  >
                    {props.drawVertex(at, isFar || !overlaps(seen, box))}
                  </div>
                </Fragment>
              );
            })}
          </ViewportPortal>
        </ReactFlow>
      </div>
      <div className={classes.bar}>
        {props.children}
        <CameraButtons
          camera={camera}
          frame={frame}
          bounds={layout.bounds}
          chosen={layout.boxes.get(props.chosenId ?? '')}
        />
      </div>
    </>
  );
}

/** No higher than the graph needs. */
function frameFor(bounds: Box, room: Size, leastZoom: number): Size {
  const fittingZoom = Math.min(1, (room.width - 2 * PADDING) / bounds.width);
  const needed = Math.ceil((fittingZoom >= leastZoom ? fittingZoom : ZOOM.close) * bounds.height) + 2 * PADDING;
  return { width: room.width, height: Math.max(HEIGHT.least, Math.min(room.height, needed)) };
}
