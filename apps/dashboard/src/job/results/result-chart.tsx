import { useMemo, type ReactNode } from 'react';
import { Panel } from '../../common/panel.tsx';
import { TimeChart } from '../../common/time-chart.tsx';
import { useParameter } from '../../common/use-parameter.ts';
import { Bars } from './bars.tsx';
import { Choice, chosen, optionsOf, titleOf } from './choice.tsx';
import { guessChart, type ChartChoices } from './columns.ts';
import { linesOf, MOST_LINES } from './lines.ts';
import type { ResultsProps } from './result-table.tsx';
import classes from './results.module.css';
import { matching } from './rows.ts';
import { text } from './text.ts';
import { WallTime } from './values.ts';

const tick = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 6 });

/** Nothing, if no column has numbers. */
export function ResultChart({ rows, columns, filter }: ResultsProps): ReactNode {
  const [askedShape, setShape] = useParameter('chart');
  const [askedValue, setValue] = useParameter('value');
  const [askedTime, setTime] = useParameter('over');
  const [askedKey, setKey] = useParameter('by');
  const guess = guessChart(rows, columns, askedValue);
  const numbers = columns.filter(({ kind }) => kind === 'number');
  const times = columns.filter(({ kind }) => kind === 'time');
  const { value } = guess;
  if (value === undefined) return null;

  const keys = columns.filter(({ name }) => name !== value);
  const shape =
    keys.length === 0 ? 'lines' : askedShape === 'lines' || askedShape === 'bars' ? askedShape : guess.shape;
  const time = chosen(askedTime, times, guess.time);
  const key = chosen(askedKey, keys, guess.key) ?? (shape === 'bars' ? keys[0].name : undefined);
  const shapes = (['lines', 'bars'] as const).map((each) => ({ value: each, label: text.shapes[each] }));
  return (
    <Panel
      title={text.chart}
      actions={
        <div className={classes.choices}>
          {keys.length > 0 && <Choice label={text.shape} options={shapes} value={shape} onChange={setShape} />}
          <Choice label={text.value} options={optionsOf(numbers)} value={value} onChange={setValue} />
          {shape === 'lines' && (
            <Choice label={text.over} none={text.arrival} options={optionsOf(times)} value={time} onChange={setTime} />
          )}
          {keys.length > 0 && (
            <Choice
              label={text.by}
              none={shape === 'lines' ? text.oneLine : undefined}
              options={optionsOf(keys)}
              value={key}
              onChange={setKey}
            />
          )}
        </div>
      }
    >
      {shape === 'bars' ? (
        <Bars rows={rows} filter={filter} value={value} by={key!} />
      ) : (
        <Lines rows={rows} filter={filter} value={value} time={time} by={key} />
      )}
    </Panel>
  );
}

interface LinesProps extends Pick<ResultsProps, 'rows' | 'filter'>, Pick<ChartChoices, 'time'> {
  readonly value: string;
  readonly by: string | undefined;
}

function Lines({ rows, filter, value, time, by }: LinesProps): ReactNode {
  const { series, keys, undrawn } = useMemo(
    () => linesOf(matching(rows, filter), value, time, by),
    [rows, filter, value, time, by],
  );
  const xs = series.flatMap(({ points }) => points.map((point) => point.time));
  const isOrdinal = time === undefined && rows[0].time === undefined;
  const [from, to] = [Math.min(...xs), Math.max(...xs)];
  const margin = from < to ? 0 : isOrdinal ? 1 : 1000;
  const subject = by !== undefined && series.length === 1 ? `${titleOf(value)}, ${series[0].name}` : titleOf(value);
  return (
    <>
      {xs.length === 0 ? (
        <p className={classes.nothing}>{text.nothingToDraw}</p>
      ) : (
        <TimeChart
          caption={time === undefined ? text.byArrival(subject) : text.overTime(subject, titleOf(time))}
          series={series}
          span={[from - margin, to + margin]}
          format={String}
          formatScale={(figure) => tick.format(figure)}
          isOrdinal={isOrdinal}
          isZoneless={time !== undefined && rows.some(({ cells }) => cells.get(time) instanceof WallTime)}
          isFitted
          height={400}
        />
      )}
      <p className={classes.footnote}>
        {keys > MOST_LINES && <span>{text.someLines(MOST_LINES, keys)}</span>}
        {undrawn > 0 && <span>{text.undrawn(undrawn)}</span>}
      </p>
    </>
  );
}
