import {
  Fragment,
  memo,
  useMemo,
  useRef,
  useState,
  type CSSProperties,
  type KeyboardEvent,
  type PointerEvent,
} from 'react';
import type { ChannelReading } from '../../../engine/commissioning/universe-schema.ts';
import { useSize } from '../../ui/size.ts';
import { spaced } from '../../ui/words.ts';
import styles from './monitor.module.css';

const LEAST_CELL_WIDTH = 29;

const SOURCES: Record<ChannelReading['source'], string> = {
  blackout: 'blackout',
  override: 'an override',
  test: 'the test pattern',
  modulation: 'a modulator',
  timeline: 'a timeline',
  manual: 'a hand-set value',
  chase: 'a chase',
  scene: 'a scene',
  canvas: 'the canvas',
  rest: 'its rest value',
  unpatched: 'nowhere',
};

function describe(
  { channel, fixture, pixel, attribute, source, scene }: ChannelReading,
  value: number,
): string {
  const owner = [fixture ?? 'no fixture', pixel && `LED ${pixel}`, attribute && spaced(attribute)]
    .filter(Boolean)
    .join(', ');
  const from = source === 'unpatched' ? '' : ` · from ${scene ? `the scene “${scene}”` : SOURCES[source]}`;
  return `Channel ${channel} at ${value} · ${owner}${from}`;
}

interface CellProps {
  at: number;
  value: number;
  attribute: string | undefined;
  free: boolean;
  current: boolean;
}

const Cell = memo(function Cell({ at, value, attribute, free, current }: CellProps) {
  return (
    <div
      data-at={at}
      data-attribute={attribute}
      data-free={free || undefined}
      aria-current={current || undefined}
      className={styles.cell}
      style={{ '--level': `${value / 2.55}%` } as CSSProperties}
    >
      {value}
    </div>
  );
});

/** Over a row, a label for each run of channels with one owner. */
const Owners = memo(function Owners({ row }: { row: ChannelReading[] }) {
  const starts = [...row.keys()].filter((at) => at === 0 || row[at]!.fixture !== row[at - 1]!.fixture);
  return starts.map((at, index) => {
    const { channel, fixture } = row[at]!;
    const gridColumn = `${at + 1} / ${(starts[index + 1] ?? row.length) + 1}`;
    return (
      <div
        key={at}
        className={`${styles.owner} ellipsis`}
        data-free={!fixture || undefined}
        title={fixture}
        style={{ gridColumn }}
      >
        <span>{channel}</span> {fixture}
      </div>
    );
  });
});

interface GridProps {
  values: number[];
  channels: ChannelReading[];
  /** The power budgets that are dimming them. */
  limitedBy: string[];
}

export function ChannelGrid({ values, channels, limitedBy }: GridProps) {
  const ref = useRef<HTMLDivElement>(null);
  const { width } = useSize(ref);
  const [current, setCurrent] = useState(0);
  const columns = [32, 16].find((count) => count * LEAST_CELL_WIDTH <= width) ?? 8;
  const rows = useMemo(
    () =>
      Array.from({ length: Math.ceil(channels.length / columns) }, (_, row) =>
        channels.slice(row * columns, (row + 1) * columns),
      ),
    [channels, columns],
  );

  function point({ target }: PointerEvent) {
    const { at } = (target as HTMLElement).dataset;
    if (at) setCurrent(Number(at));
  }

  function onKey(event: KeyboardEvent) {
    const stride = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (!stride || !channels[current + stride]) return;
    event.preventDefault();
    setCurrent(current + stride);
    ref.current!.querySelector(`[data-at="${current + stride}"]`)!.scrollIntoView({ block: 'nearest' });
  }

  const detail = channels[current] && describe(channels[current], values[current]!);
  return (
    <>
      <p className={`${styles.detail} figures`}>
        {detail}
        {limitedBy.length > 0 && <span> · dimmed by the budget {limitedBy.join(', ')}</span>}
      </p>
      <div
        ref={ref}
        role="application"
        aria-label="Channels. Arrow keys pick one"
        aria-description={detail}
        tabIndex={0}
        className={styles.grid}
        style={{ '--columns': columns } as CSSProperties}
        onPointerMove={(event) => event.pointerType === 'mouse' && point(event)}
        onPointerUp={point}
        onKeyDown={onKey}
      >
        {rows.map((row, index) => (
          <Fragment key={index}>
            <Owners row={row} />
            {row.map(({ attribute, fixture }, column) => {
              const at = index * columns + column;
              return (
                <Cell
                  key={at}
                  {...{ at, attribute }}
                  value={values[at]!}
                  free={!fixture}
                  current={at === current}
                />
              );
            })}
          </Fragment>
        ))}
      </div>
    </>
  );
}
