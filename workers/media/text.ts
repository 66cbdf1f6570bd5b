import { Piscina } from 'piscina';
import type { Detail, TextFeed } from '../../engine/media/feed.ts';
import { wordsAt } from '../../engine/media/times.ts';
import { packagePath } from '../../engine/package.ts';
import { messageOf } from '../../engine/refusal.ts';
import { THREAD_OPTIONS } from '../shared/launch.ts';
import type { Drawn } from './lettering.ts';
import type { TextTime } from './messages.ts';
import type { RingWriter } from './ring.ts';

/** Loading the fonts or setting a long text takes longer than a clip has frames in hand, so it has a thread. */
const typesetter = new Piscina({
  ...THREAD_OPTIONS,
  filename: packagePath('dist/workers/media/typesetter.js'),
  minThreads: 0,
  maxThreads: 1,
  idleTimeout: 120_000,
  atomics: 'disabled',
});

/** Gives the function that is told the time, and draws whenever that changes the words. */
export function playText(ring: RingWriter, feed: TextFeed, { grid }: Detail, opened: TextTime) {
  let shown: string | undefined;
  let answered = 0;
  const draw = async ({ date, position }: TextTime) => {
    const text = wordsAt(feed.wording, date, position);
    if (text === shown || ring.signal.aborted) return;
    const { picture, shape, fault } = (await typesetter.run({ text, lettering: feed, grid })) as Drawn;
    await ring.room();
    ring.put(picture, shape);
    ring.report('ready', fault);
    shown = text;
  };
  const fail = (error: unknown) => ring.report('failed', messageOf(error));
  let drawing = draw(opened).catch(fail);
  return (time: TextTime) => {
    drawing = drawing.then(() => draw(time)).then(() => ring.set('answered', ++answered), fail);
  };
}
