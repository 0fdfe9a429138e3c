import { useElementSize } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { Area, AreaChart, CartesianGrid, ReferenceLine, Tooltip, XAxis, YAxis, type DotItemDotProps } from 'recharts';
import { formatClock, formatCount, formatDay, formatTime } from './format.ts';
import { hasLonePoint, isLone, sharedRows, spaced, type Mark, type Row, type Series } from './time-chart-data.ts';
import classes from './time-chart.module.css';
import { axisCaption, timeTicks } from './time-ticks.ts';

export type { Mark, Series };

interface TimeChartProps {
  /** What is measured, as in "Records per second". */
  readonly caption: string;
  readonly series: readonly Series[];
  readonly span: readonly [from: number, to: number];
  readonly format: (value: number) => string;
  /** Oldest first. */
  readonly marks?: readonly Mark[];
  /** The top of the scale, if it has a natural one. */
  readonly top?: number;
  /** Ascending, as in 1024 and 1024². The ticks are round in the largest that the values reach. */
  readonly units?: readonly number[];
  /** For the scale, where `format` would be too long. */
  readonly formatScale?: (value: number) => string;
  /** The scale need not start at 0. */
  readonly isFitted?: boolean;
  /** The points' `time` is only their place in a sequence. */
  readonly isOrdinal?: boolean;
  /** The times are readings of a clock whose zone is not known, so none is named. */
  readonly isZoneless?: boolean;
  readonly height?: number;
  /** Charts of the same group line up, and show their values for the same moment. */
  readonly group?: string;
}

const DIMMED = 'var(--mantine-color-dimmed)';
/** Lines differ in their dashes too. */
const DASHES = [undefined, '5 4', '2 3', '9 3 2 3'];
const COLOURS = 6;
/** What a time, or the label of a mark, needs to stay clear of the next. */
const LABEL_WIDTH = 96;
const axis = { tick: { fill: DIMMED }, tickLine: false, axisLine: false };
const tooltipStyle = { background: 'var(--mantine-color-body)', borderColor: 'var(--color-line)', borderRadius: 8 };

/** The chart library is large: load this lazily from a page that can be the first. */
export function TimeChart(props: TimeChartProps): ReactNode {
  const { caption, series, span, format, marks = [], top, units = [], height = 180, group } = props;
  const { formatScale = format, isFitted, isOrdinal, isZoneless } = props;
  const { ref, width } = useElementSize();
  const [from, to] = span;
  const places = Math.max(3, Math.floor(width / LABEL_WIDTH));
  const { ticks, formatTick } = isOrdinal ? { ticks: undefined, formatTick: formatCount } : timeTicks(from, to, places);
  const reaches = (size: number): boolean =>
    series.some(({ points }) => points.some(({ value }) => Math.abs(value ?? 0) >= size));
  const unit = units.findLast(reaches) ?? 1;
  const isFlat = !reaches(Number.MIN_VALUE);
  const rows = sharedRows(series);
  return (
    <figure ref={ref} className={classes.chart}>
      <figcaption>
        <span>
          {caption}
          {!isOrdinal && ` · ${isZoneless ? formatDay(to) : axisCaption(from, to)}`}
        </span>
        {series.length > 1 && series.map(({ name }, index) => <Key key={index} name={name} index={index} />)}
      </figcaption>
      <AreaChart
        responsive
        data={rows}
        width="100%"
        height={height}
        margin={{ top: 20, right: 26, left: 6 }}
        syncId={group}
        syncMethod="value"
        aria-label={caption}
      >
        <CartesianGrid vertical={false} stroke="var(--color-line)" />
        <XAxis
          {...axis}
          dataKey="time"
          type="number"
          height={24}
          domain={[from, to]}
          allowDataOverflow
          allowDuplicatedCategory={false}
          allowDecimals={false}
          ticks={ticks}
          tickFormatter={formatTick}
        />
        <YAxis
          {...axis}
          width={group ? 64 : 'auto'}
          niceTicks="snap125"
          domain={[isFitted ? 'auto' : 0, top === undefined ? 'auto' : top / unit]}
          ticks={isFlat && top === undefined ? [0] : undefined}
          // The library would wrap a label at its spaces.
          tickFormatter={(value: number) => formatScale(value * unit).replaceAll(' ', '\u00a0')}
        />
        <Tooltip
          isAnimationActive={false}
          contentStyle={tooltipStyle}
          separator=": "
          itemSorter={({ name }) => series.findIndex((each) => each.name === name)}
          itemStyle={{ padding: 0 }}
          labelFormatter={(time) => (isOrdinal ? formatCount : isZoneless ? formatClock : formatTime)(Number(time))}
          formatter={(value) => format(Number(value) * unit)}
        />
        {spaced(marks, span, places).map(({ time, label }) => (
          <ReferenceLine
            key={time}
            x={time}
            stroke={DIMMED}
            strokeDasharray="3 3"
            label={{ value: label, position: 'top', fill: 'var(--mantine-color-text)' }}
          />
        ))}
        {series.map(({ name, points }, index) => (
          <Area
            key={index}
            name={name}
            data={rows ? undefined : points}
            dataKey={(row: Row) => {
              const value = row.values ? row.values[index] : row.value;
              return value && value / unit;
            }}
            {...strokeOf(index)}
            fill={index === 0 && series.length <= 2 && !isFitted ? strokeOf(index).stroke : 'none'}
            fillOpacity={0.1}
            dot={hasLonePoint(points) && ((dot) => isLone(points, dot.index) && <Dot {...dot} />)}
            isAnimationActive={false}
          />
        ))}
      </AreaChart>
    </figure>
  );
}

function strokeOf(index: number): { stroke: string; strokeWidth: number; strokeDasharray: string | undefined } {
  const strokeDasharray = DASHES[index % DASHES.length];
  return { stroke: `var(--color-series-${index % COLOURS})`, strokeWidth: 2, strokeDasharray };
}

function Key({ name, index }: { readonly name: string; readonly index: number }): ReactNode {
  return (
    <span className={classes.key}>
      <svg width={16} height={4} aria-hidden>
        <line x2={16} y1={2} y2={2} {...strokeOf(index)} />
      </svg>
      <span>{name}</span>
    </span>
  );
}

function Dot({ cx, cy, stroke }: DotItemDotProps): ReactNode {
  return <circle cx={cx} cy={cy} r={2.5} fill={stroke} />;
}
