import { useEffect, useEffectEvent, useRef, useState, type CSSProperties } from 'react';
import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { useSize } from '../../ui/size.ts';
import styles from './health.module.css';

export interface Trace {
  label: string;
  /** A variable of the theme. */
  color: string;
  draw?: 'area' | 'dashes' | 'bars';
}

interface PlotProps {
  title: string;
  unit: string;
  height: number;
  traces: readonly Trace[];
  /** The times in seconds, then each trace's values. */
  data: uPlot.AlignedData;
  spanSeconds: number;
  /** Higher values leave the plot, so that one stall does not flatten all the rest. */
  ceiling?: number;
}

const themed = (name: string) => getComputedStyle(document.documentElement).getPropertyValue(name);

function seriesOf({ color, draw }: Trace): uPlot.Series {
  const stroke = themed(color);
  const common = { stroke, width: 1.5, points: { show: false } };
  if (draw === 'bars')
    return { ...common, width: 0, fill: stroke, paths: uPlot.paths.bars!({ size: [0.8, 12, 1] }) };
  return draw === 'dashes'
    ? { ...common, width: 1, dash: [4, 4] }
    : { ...common, fill: draw && `${stroke}22` };
}

/** The caption gives the values under the pointer. */
export function Plot({ title, unit, height, traces, data, spanSeconds, ceiling = Infinity }: PlotProps) {
  const box = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(undefined);
  const [pointed, setPointed] = useState<number | null>();
  const currentData = useEffectEvent(() => data);

  useEffect(() => {
    const axis = {
      stroke: themed('--muted'),
      font: `11px ${themed('font-family')}`,
      grid: { stroke: themed('--line'), width: 1 },
      ticks: { show: false },
    };
    const clock = (time: number) => new Date(time * 1000).toLocaleTimeString('en-GB');
    const options: uPlot.Options = {
      width: box.current!.clientWidth,
      height,
      padding: [10, 26, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false } },
      scales: {
        x: { range: (_plot, _first, last) => [last - spanSeconds, last] },
        y: { range: (_plot, _least, most) => [0, Math.max(1, Math.min(ceiling, most * 1.1))] },
      },
      axes: [
        { ...axis, size: 24, space: 90, values: (_plot, times) => times.map(clock) },
        {
          ...axis,
          size: 48,
          space: 24,
          filter: (_plot, ticks) => ticks.map((tick) => (unit || tick % 1 === 0 ? tick : null)),
          values: (_plot, ticks) =>
            ticks.map((tick: number | null) => (tick === null ? '' : `${tick}${unit}`)),
        },
      ],
      series: [{}, ...traces.map(seriesOf)],
      hooks: { setCursor: [({ cursor }) => setPointed(cursor.idx)] },
    };
    const made = (plot.current = new uPlot(options, currentData(), box.current!));
    return () => made.destroy();
  }, [ceiling, height, spanSeconds, traces, unit]);
  const { width } = useSize(box);
  useEffect(() => {
    if (width > 0) plot.current!.setSize({ width, height });
  }, [width, height]);
  useEffect(() => plot.current!.setData(data), [data]);

  return (
    <figure aria-label={title} className={styles.plot}>
      <figcaption className="figures">
        <h3>{title}</h3>
        {traces.map(({ label, color }, index) => {
          const value = data[index + 1]![pointed ?? -1];
          return (
            <span key={label} style={{ '--line-color': `var(${color})` } as CSSProperties}>
              {label} {value != null && `${Number(value.toFixed(2))}${unit}`}
            </span>
          );
        })}
      </figcaption>
      <div ref={box} style={{ height }} />
    </figure>
  );
}
