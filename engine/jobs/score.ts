import { findEntry } from '../content/lookup.ts';
import { checkParameters, shaderValues } from '../content/parameters.ts';
import { byNumber } from '../cues/schema.ts';
import { FSEQ_HEADER_BYTES, FSEQ_LONGEST_FRAME_MS } from '../formats/fseq.ts';
import { parseShader } from '../formats/isf/header.ts';
import type { Shader } from '../formats/isf/shader.ts';
import { BLANK_LIVE } from '../live/schema.ts';
import { takeCue } from '../live/takes.ts';
import { stagesOf } from '../looks/stages.ts';
import { cueWarnings } from '../looks/warnings.ts';
import { feedOf } from '../media/feed-of.ts';
import { paletteOf } from '../palettes/lookup.ts';
import type { LookPlan } from '../plan/plan.ts';
import { showcase } from '../plan/showcase.ts';
import { invalidField, Refusal } from '../refusal.ts';
import { BLANK_RIG } from '../rig/schema.ts';
import { blankState, type State } from '../state.ts';
import { type Framing, framingOf } from '../video-outputs/framing.ts';
import { MAX_VIDEO_PIXELS } from '../video-outputs/schema.ts';
import { cueRunOf } from './cue-run.ts';
import { type Format, MAX_RENDER_SECONDS, type Render } from './render-schema.ts';
import { sequenceLayoutOf } from './sequence-layout.ts';

const SUBJECTS = ['cue', 'page', 'shader', 'source'] as const;
const RUN_PAGE = 'render';

/** All that a render depends on, as plain data. Its clock starts at 0. */
export interface Score {
  name: string;
  format: Format;
  /** With the first cue just fired, and nothing that the render does not use. */
  state: State;
  /** Shown in place of the state's own. */
  look?: LookPlan;
  framing: Framing;
  startSeconds: number;
  frames: number;
  fps: number;
  /** Of the file, where that is known beforehand. */
  bytes?: number;
  warnings: string[];
}

/** The live look, masters and overrides play no part. `file` is a shader read from a file. */
export function scoreOf(state: State, render: Render, file?: { name: string; shader: Shader }): Score {
  checkFields(render, file !== undefined);
  const { format } = render;
  const grid = { bpm: render.bpm ?? state.live.tempo.grid.bpm, beat: 0, time: 0 };
  const base: State = {
    ...blankState(),
    settings: state.settings,
    rig: format === 'fseq' ? state.rig : { ...BLANK_RIG, canvas: state.rig.canvas },
    live: { ...BLANK_LIVE, tempo: { grid, taps: [] } },
  };
  const isCues = render.cue !== undefined || render.page !== undefined;
  const { seconds, fadeSeconds, ...subject } = isCues
    ? ofCues(state, base, render)
    : ofShader(state, base, render, file);
  const startSeconds = render.startSeconds ?? (format === 'png' ? fadeSeconds + 1 : 0);
  const length = format === 'png' ? 0 : (render.seconds ?? seconds - startSeconds);
  if (format !== 'png' && length <= 0)
    throw invalidField('startSeconds', `It ends after ${seconds} s`, 'Start earlier, or give seconds.');
  if (startSeconds + length > MAX_RENDER_SECONDS) {
    const detail = `A render may end ${MAX_RENDER_SECONDS / 3600} hours after the first cue at the latest.`;
    throw new Refusal('LIMIT_EXCEEDED', detail, 'Give fewer seconds.');
  }
  const fps = rateOf(format, render.fps, state.rig.canvas.fps);
  const frames = Math.max(1, Math.round(length * fps));
  const bytes =
    format === 'fseq' ? FSEQ_HEADER_BYTES + frames * sequenceLayoutOf(state.rig).channels : undefined;
  return {
    ...subject,
    format,
    framing: framingOf(state.rig.canvas, render),
    startSeconds,
    frames,
    fps,
    bytes,
  };
}

function checkFields(render: Render, hasFile: boolean): void {
  const given = SUBJECTS.filter((field) => render[field] !== undefined);
  if (given.length + Number(hasFile) !== 1)
    throw invalidField(given[0] ?? 'cue', 'Name one thing to render', `Give one of ${SUBJECTS.join(', ')}.`);
  const refuse = (field: keyof Render, why: string) => {
    if (render[field] !== undefined) throw invalidField(field, why, 'Leave it out.');
  };
  if (given[0] === 'cue' || given[0] === 'page') refuse('parameters', 'Cues have their own');
  else refuse('fadeSeconds', 'A shader has no fade');
  if (render.format === 'png')
    for (const field of ['seconds', 'fps'] as const) refuse(field, 'A PNG is one moment');
  if (render.format === 'fseq')
    for (const field of ['width', 'height'] as const) refuse(field, 'FSEQ holds channels');
  if ((render.width ?? 1) * (render.height ?? 1) > MAX_VIDEO_PIXELS)
    throw new Refusal(
      'LIMIT_EXCEEDED',
      'A render may have as many pixels as 4096 × 2304.',
      'Make it smaller.',
    );
}

function ofCues({ show: whole, library }: State, base: State, render: Render) {
  const { name, cues, seconds } = cueRunOf(whole, render, base.live.tempo.grid);
  const page = { id: RUN_PAGE, name, cues: cues.map(({ id }) => id) };
  const show = { ...whole, cues: cues.toSorted(byNumber), pages: [page], presets: [] };
  const stages = cues.flatMap(({ contents, transition }) => [
    ...stagesOf(contents),
    ...(transition ? [transition] : []),
  ]);
  const used = stages.flatMap(({ path }) => (library.has(path) ? [[path, library.get(path)!] as const] : []));
  const deck = takeCue(show, { ...base.live.deck, page: RUN_PAGE }, cues[0]!);
  return {
    name,
    seconds,
    fadeSeconds: cues[0]!.fadeSeconds,
    state: { ...base, show, library: new Map(used), live: { ...base.live, deck } },
    warnings: [...new Set(cues.flatMap((cue) => cueWarnings(cue, library)))],
  };
}

function ofShader(
  { library, show, live }: State,
  base: State,
  render: Render,
  file?: { name: string; shader: Shader },
) {
  const { shader: path, source, parameters = {}, holdSeconds } = render;
  const { name, shader } =
    file ??
    (path === undefined
      ? { name: 'Shader', shader: parseShader(source!) }
      : { name: path, shader: findEntry(library, path, 'shader').shader });
  checkParameters(shader, parameters, 'parameters');
  const feed = path === undefined ? undefined : feedOf({ path, parameters, followBeat: false }, library);
  const { colors } = paletteOf(show, live.deck.look.palette);
  const look = showcase({ shader, values: shaderValues(shader, parameters), feed }, colors);
  return { name, seconds: holdSeconds, fadeSeconds: 0, state: base, look, warnings: [] };
}

/** Frames are drawn for the times at which a player will show them, which GIF and FSEQ can only state coarsely. */
function rateOf(format: Format, wanted: number | undefined, ofCanvas: number): number {
  // Browsers slow down a GIF whose frames last less than 2 cs.
  if (format === 'gif') return 100 / Math.max(2, Math.round(100 / (wanted ?? 25)));
  if (format !== 'fseq') return wanted ?? 30;
  const frameMs = Math.round(1000 / (wanted ?? ofCanvas));
  if (frameMs <= FSEQ_LONGEST_FRAME_MS) return 1000 / frameMs;
  throw invalidField('fps', `An FSEQ frame lasts ${FSEQ_LONGEST_FRAME_MS} ms at most`, 'Give 4 or more.');
}
