import { useVirtualizer } from '@tanstack/react-virtual';
import { Maximize2, Plus, ZoomIn, ZoomOut } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { MAX_TRACKS } from '../../../engine/timelines/schema.ts';
import { useRead } from '../../link/reads.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Row } from '../../ui/layout.tsx';
import { snapped } from '../../ui/numbers.ts';
import { useShortcuts } from '../../ui/shortcuts.ts';
import { Chooser, MOST_OFFERED, type Choices } from '../chooser.tsx';
import { CueLane } from './cue-lane.tsx';
import { positionNow, type Timing } from './position.ts';
import { Ruler } from './ruler.tsx';
import { MARGIN, useScale, xOf } from './scale.ts';
import {
  CUE_LANE,
  parameterLabel,
  withKeyframes,
  type Parameter,
  type Score,
  type Selection,
} from './score.ts';
import styles from './sheet.module.css';
import { TrackLane } from './track-lane.tsx';

const TRACK_HEIGHT = 124;
/** The ruler and the cues, which lie above the tracks. */
const TOP_HEIGHT = 124;

interface SheetProps {
  timing: Timing;
  score: Score;
  /** What its tracks drive. */
  parameters: Parameter[];
  /** The addresses of tracks that drive nothing. */
  idle: string[];
  selection: Selection | undefined;
  onChange: (score: Score, selection: Selection | undefined) => void;
  onSelect: (selection: Selection) => void;
  onDragging: (dragging: boolean) => void;
  transport: ReactNode;
}

/** The ruler with its lanes, and the bar above them. */
export function Sheet({
  timing,
  score,
  parameters,
  idle,
  selection,
  onChange,
  onSelect,
  onDragging,
  transport,
}: SheetProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const { scale, width, zoom, fits, closest } = useScale(scroller, score.seconds);
  const [adding, setAdding] = useState(false);
  const { tracks } = score;
  const lanes = useVirtualizer({
    count: tracks.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => TRACK_HEIGHT,
    paddingStart: TOP_HEIGHT,
    overscan: 2,
  });
  const selectedLane = selection?.lane ?? CUE_LANE;
  const [added, setAdded] = useState(CUE_LANE);
  useEffect(() => {
    if (added !== CUE_LANE) lanes.scrollToIndex(added);
  }, [lanes, added]);

  const playhead = () => snapped(positionNow(timing), 0.01);
  function zoomAtPlayhead(factor: number) {
    const offset = xOf(scale, playhead()) - scroller.current!.scrollLeft;
    zoom(factor, offset >= 0 && offset <= width ? offset : undefined);
  }
  useShortcuts({
    '+': () => zoomAtPlayhead(2),
    '=': () => zoomAtPlayhead(2),
    '-': () => zoomAtPlayhead(0.5),
  });

  const placeOf = (lane: number) => ({
    scale,
    playhead,
    onDragging,
    selected: selectedLane === lane ? selection?.index : undefined,
    onSelect: (index: number) => onSelect({ lane, index }),
  });

  function addTrack({ address, value, min }: Parameter) {
    const keyframes = [{ time: 0, value: value ?? min, curve: 'linear' as const }];
    onChange({ ...score, tracks: [...tracks, { address, keyframes }] }, { lane: tracks.length, index: 0 });
    setAdded(tracks.length);
  }

  function useFreeParameters(search: string): Choices<Parameter> {
    const input = { id: timing.id, search, limit: MOST_OFFERED };
    const { data } = useRead('list_track_parameters', input, {
      also: ['live', 'library', 'rig', 'show.cues'],
      keepLast: true,
    });
    const free = data?.items.filter(({ address }) => !tracks.some((track) => track.address === address));
    const options = free?.map((value) => ({ value, label: parameterLabel(value) }));
    return { options, total: data?.page.total ?? 0, whenNone: 'Every parameter has its track.' };
  }

  const size = {
    width: xOf(scale, score.seconds) + MARGIN,
    height: lanes.getTotalSize(),
    '--sight': `${width}px`,
  };
  return (
    <>
      <div className={styles.bar}>
        {transport}
        <Row>
          <Button icon={Plus} disabled={tracks.length >= MAX_TRACKS} onClick={() => setAdding(true)}>
            Add track
          </Button>
          <div>
            <IconButton icon={ZoomOut} label="Zoom out" disabled={fits} onClick={() => zoomAtPlayhead(0.5)} />
            <IconButton icon={ZoomIn} label="Zoom in" disabled={closest} onClick={() => zoomAtPlayhead(2)} />
            <IconButton icon={Maximize2} label="Show it all" disabled={fits} onClick={() => zoom(0)} />
          </div>
        </Row>
      </div>
      <div ref={scroller} className={styles.scroller}>
        <div className={styles.sheet} style={size}>
          <Ruler {...{ timing, scale, scroller }} />
          <div className={styles.cues}>
            <CueLane
              {...placeOf(CUE_LANE)}
              score={score}
              onEdit={({ points, index }) => onChange({ ...score, cues: points }, { lane: CUE_LANE, index })}
            />
          </div>
          {lanes.getVirtualItems().map(({ index: lane, start }) => {
            const track = tracks[lane]!;
            return (
              <div key={track.address} className={styles.track} style={{ top: start, height: TRACK_HEIGHT }}>
                <TrackLane
                  {...placeOf(lane)}
                  track={track}
                  parameter={parameters.find(({ address }) => address === track.address)}
                  idle={idle.includes(track.address)}
                  onEdit={({ points, index }) =>
                    onChange(
                      withKeyframes(score, lane, points),
                      points.length > 0 ? { lane, index } : undefined,
                    )
                  }
                />
              </div>
            );
          })}
        </div>
      </div>
      {adding && (
        <Chooser
          title="Add a track"
          useChoices={useFreeParameters}
          onChoose={([chosen]) => addTrack(chosen!)}
          onClose={() => setAdding(false)}
        />
      )}
    </>
  );
}
