import isEqual from 'fast-deep-equal';
import { useMemo, useRef, useState } from 'react';
import type { OutputOf } from '../../../api/client/client.ts';
import type { Box } from '../../../engine/rig/box-schema.ts';
import type { Canvas } from '../../../engine/rig/schema.ts';
import { bytesOf } from '../../link/files.ts';
import { useRead } from '../../link/reads.ts';
import { write } from '../../link/writes.ts';
import { notify, reportProblem } from '../../ui/notices.ts';

type Answer = OutputOf<'get_placement'>;

export type Placed = Answer['fixtures'][number] & {
  /** x, y, x, y… in canvas pixels. */
  leds: Float32Array;
  /** About how far apart they are. */
  pitch: number;
};

export interface Placement {
  canvas: Canvas;
  fixtures: Placed[];
  byId: Map<string, Placed>;
  /** `leds` hold only some of them, so the wire cannot be drawn. */
  sampled: boolean;
}

export type Boxes = ReadonlyMap<string, Box>;

function pitchOf(leds: Float32Array, { width, height }: Box): number {
  const spread = Math.sqrt((2 * width * height) / leds.length) || Math.max(width, height);
  return Math.min(
    spread,
    Math.hypot(leds[2]! - leds[0]!, leds[3]! - leds[1]!) || Math.min(width, height) || spread,
  );
}

function unpack({ canvas, fixtures: given, every, positions }: Answer): Placement {
  const all = new Float32Array(bytesOf(positions).buffer);
  let end = 0;
  const fixtures = given.map((fixture) => {
    const leds = all.subarray(end, (end += 2 * Math.ceil(fixture.pixelCount / every)));
    return { ...fixture, leds, pitch: pitchOf(leds, fixture.box) };
  });
  return { canvas, fixtures, byId: new Map(fixtures.map((each) => [each.id, each])), sampled: every > 1 };
}

export interface Moves {
  /** Where fixtures are shown until the engine has them there. */
  boxes: Boxes;
  boxOf: (fixture: Placed) => Box;
  show: (boxes: Boxes) => void;
  /** Stores what has been shown since the last time, as one undo step. */
  store: () => void;
  cancel: () => void;
}

const NONE: Boxes = new Map();

export function usePlacement() {
  const { data, error, reread } = useRead('get_placement');
  const placement = useMemo(() => data && unpack(data), [data]);
  const [boxes, setBoxes] = useState(NONE);
  const line = useRef({
    unsent: new Map<string, Box>(),
    /** Where each fixture was stored when this tab last saw or moved it. */
    known: new Map<string, Box | undefined>(),
    sending: Promise.resolve(),
    waiting: 0,
  });

  function settle() {
    const { unsent, waiting, known } = line.current;
    if (unsent.size > 0 || waiting > 0) return;
    known.clear();
    setBoxes(NONE);
  }

  const place = (sent: Boxes, ifMatch?: string) =>
    write('place_fixtures', { fixtures: [...sent].map(([id, box]) => ({ id, box })) }, { ifMatch });

  async function send(sent: Boxes, before: Answer | undefined) {
    const { known } = line.current;
    const rival = before?.fixtures.find(
      ({ id, box }) => sent.has(id) && known.get(id) && !isEqual(box, known.get(id)),
    );
    if (rival) {
      const action = { label: 'Use mine', run: () => void place(sent).catch(reportProblem) };
      return notify({ tone: 'problem', text: `Someone else moved “${rival.name}” while you did.`, action });
    }
    for (const id of sent.keys()) known.set(id, undefined);
    await place(sent);
    await reread();
  }

  const moves: Moves = {
    boxes,
    boxOf: ({ id, box }) => boxes.get(id) ?? box,
    show(next) {
      const { unsent, known } = line.current;
      for (const [id, box] of next) {
        unsent.set(id, box);
        if (!known.has(id)) known.set(id, placement?.byId.get(id)?.box);
      }
      setBoxes((last) => new Map([...last, ...next]));
    },
    store() {
      const now = line.current;
      const sent = now.unsent;
      if (sent.size === 0) return;
      now.unsent = new Map();
      now.waiting++;
      now.sending = now.sending
        .then(() => send(sent, data))
        .catch(reportProblem)
        .then(() => {
          now.waiting--;
          settle();
        });
    },
    cancel() {
      line.current.unsent.clear();
      settle();
    },
  };
  return { placement, error, moves };
}
