import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { findCue } from '../../engine/cues/lookup.ts';
import { buildLook } from '../../engine/looks/build.ts';
import type { LookInput } from '../../engine/looks/schema.ts';
import { lookPlanOf } from '../../engine/plan/plan-of.ts';
import type { Size } from '../../engine/plan/plan.ts';
import { invalidField } from '../../engine/refusal.ts';
import type { State } from '../../engine/state.ts';
import { toMilliseconds } from '../../engine/timelines/schema.ts';
import type { LookPreview, Picture } from '../../workers/render/contract.ts';
import type { PreviewInput } from '../contract/picture.ts';
import type { Services } from './handler.ts';
import { withPictureRoom } from './picture-room.ts';
import { sheetLayout } from './picture-width.ts';

const SHEET_SECONDS = 2;
/** Flashes are counted in pictures this small, this often. */
const GLIMPSE_SIDE = 32;
const GLIMPSES_PER_SECOND = 60;

/** What to draw and when, in seconds from the first frame. */
function schedule(canvas: Size, { width, frames, spanSeconds }: PreviewInput, stillSpan: number) {
  const span = spanSeconds ?? (frames > 1 ? SHEET_SECONDS : stillSpan);
  // A rate per second takes a whole second to count.
  const glimpses = span > 0 ? Math.round(Math.max(span, 1) * GLIMPSES_PER_SECOND) + 1 : 0;
  return {
    layout: sheetLayout(canvas, frames, width),
    frameTimes: Array.from({ length: frames }, (_, index) => (span * index) / Math.max(1, frames - 1)),
    glimpseTimes: Array.from({ length: glimpses }, (_, index) => index / GLIMPSES_PER_SECOND),
    glimpseWidth: Math.ceil(GLIMPSE_SIDE * Math.min(1, canvas.width / canvas.height)),
  };
}

const sheetTimes = (times: number[]) => (times.length > 1 ? times.map(toMilliseconds) : undefined);

/** The output, from the moment that it has settled or the wait has run out. */
export function previewLive(canvas: Size, input: PreviewInput, waitSeconds: number, services: Services) {
  const deadline = services.now() + waitSeconds;
  const width = Math.min(canvas.width, sheetLayout(canvas, input.frames, input.width).frameWidth);
  const bytes = 4 * input.frames * width * Math.ceil((width * canvas.height) / canvas.width);
  return withPictureRoom(bytes, () =>
    drawLive(canvas, input, Math.max(0, deadline - services.now()), services),
  );
}

async function drawLive(canvas: Size, input: PreviewInput, waitSeconds: number, services: Services) {
  const { layout, frameTimes, glimpseTimes, glimpseWidth } = schedule(canvas, input, 0);
  const draw = (wait: number) => services.renderer.preview({ waitSeconds: wait, width: layout.frameWidth });
  const first = await draw(waitSeconds);
  const start = services.now();
  const at = async (due: number, take: () => Promise<Picture>) => {
    await delay(Math.max(0, start + due - services.now()) * 1000);
    const picture = await take();
    return { picture, seconds: services.now() - start };
  };
  const [later, glimpses] = await Promise.all([
    Promise.all(frameTimes.slice(1).map((due) => at(due, () => draw(0)))),
    Promise.all(glimpseTimes.map((due) => at(due, () => sharedGlimpse(services, glimpseWidth)))),
  ]);
  const frames = [first, ...later.map(({ picture }) => picture)];
  return {
    ...(await services.makePreview({ frames, layout, glimpses })),
    frameSeconds: sheetTimes([0, ...later.map(({ seconds }) => seconds)]),
    settling: first.settling,
    transitionRemainingSeconds: first.remainingSeconds && toMilliseconds(first.remainingSeconds),
  };
}

const latestGlimpses = new WeakMap<Services, { tick: number; picture: Promise<Picture> }>();

/** However many are watching, the renderer is asked at the rate of one. */
function sharedGlimpse(services: Services, width: number): Promise<Picture> {
  const tick = Math.floor(services.now() * GLIMPSES_PER_SECOND * 2);
  if (latestGlimpses.get(services)?.tick !== tick) {
    latestGlimpses.set(services, { tick, picture: services.renderer.preview({ waitSeconds: 0, width }) });
  }
  return latestGlimpses.get(services)!.picture;
}

/** A cue, contents, or a cue with its contents changed, ready to be drawn. */
export function blindLookOf(state: State, number: number | undefined, contents: LookInput | undefined) {
  if (number === undefined && !contents) {
    throw invalidField(
      'number',
      'give a cue number, contents or both',
      'get_preview_image shows the live look.',
    );
  }
  const { show, library, rig, live } = state;
  const base = number === undefined ? undefined : findCue(show, number).contents;
  const look = buildLook(state, contents ?? {}, { newId: randomUUID }, base);
  return { look: lookPlanOf(look, show, library), canvas: rig.canvas, bpm: live.tempo.grid.bpm };
}

/** A look that is not live. Watching it costs no waiting, so flashes are counted unless the input says not to. */
export async function previewBlind(
  look: Omit<LookPreview, 'width' | 'moments'>,
  input: PreviewInput & { atSeconds: number },
  services: Services,
) {
  const { layout, frameTimes, glimpseTimes, glimpseWidth } = schedule(look.canvas, input, 1);
  const draw = (width: number, times: number[]) =>
    services.renderer.previewLook({ ...look, width, moments: times.map((time) => input.atSeconds + time) });
  const frames = await draw(layout.frameWidth, frameTimes);
  const small = glimpseTimes.length > 0 ? await draw(glimpseWidth, glimpseTimes) : [];
  const glimpses = small.map((picture, index) => ({ picture, seconds: glimpseTimes[index]! }));
  return {
    ...(await services.makePreview({ frames, layout, glimpses })),
    frameSeconds: sheetTimes(frameTimes),
  };
}
