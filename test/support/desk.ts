import { operationNamed } from '../../api/contract/operations.ts';
import { handlers } from '../../api/handlers/all.ts';
import { ENGINE } from '../../api/wrapper/caller.ts';
import { parseShader } from '../../engine/formats/isf/header.ts';
import { takeStarted } from '../../engine/live/queue.ts';
import { liveSchema } from '../../engine/live/schema.ts';
import { planOf } from '../../engine/plan/plan-of.ts';
import { Playback } from '../../engine/playback/playback.ts';
import { checkShow } from '../../engine/show/check.ts';
import { showSchema } from '../../engine/show/schema.ts';
import { blankState } from '../../engine/state.ts';

export function isf(inputs, body = 'gl_FragColor = vec4(1.0);') {
  return `/*${JSON.stringify({ INPUTS: inputs })}*/\nvoid main() { ${body} }`;
}

export const LEVEL = { NAME: 'level', TYPE: 'float', MIN: 0, MAX: 2, DEFAULT: 1 };
export const INPUT_IMAGE = { NAME: 'inputImage', TYPE: 'image' };

const BUILT_IN = {
  '/sources/plain': isf([LEVEL]),
  '/sources/every-type': isf([
    LEVEL,
    { NAME: 'count', TYPE: 'long', MIN: 1, MAX: 8, DEFAULT: 2 },
    { NAME: 'shape', TYPE: 'long', VALUES: [10, 20], LABELS: ['Round', 'Square'] },
    { NAME: 'invert', TYPE: 'bool', DEFAULT: 0 },
    { NAME: 'flash', TYPE: 'event' },
    { NAME: 'centre', TYPE: 'point2D', MIN: [0, 0], MAX: [1, 2], DEFAULT: [0.5, 0.5] },
    { NAME: 'tint', TYPE: 'color', DEFAULT: [1, 0, 0, 1] },
    { NAME: 'constructor', TYPE: 'float', DEFAULT: 0.25 },
  ]),
  '/effects/gain': isf([INPUT_IMAGE, LEVEL], 'gl_FragColor = IMG_THIS_PIXEL(inputImage) * level;'),
};

/** The handlers and playback on a clock that the test turns, with no GL, disk or HTTP. */
export class Desk {
  now = 100;
  state = {
    ...blankState(),
    library: new Map(
      Object.entries(BUILT_IN).map(([path, source]) => [
        path,
        { shader: parseShader(source), builtIn: true },
      ]),
    ),
  };
  private ids = 0;
  private reports = [];
  private readonly playback = new Playback({
    readiness: () => 'ready',
    onTakeStarted: (id, time) => this.reports.push({ id, time }),
  });

  get plan() {
    return planOf(this.state);
  }

  get look() {
    return this.plan.takes[0].look;
  }

  /** Also holds every result to its schema, and every state to what storage will accept. */
  async call(name, input = {}) {
    const operation = operationNamed(name);
    const parsed = operation.input.parse(input);
    const renderer = {
      progress: () => ({ settling: false }),
      setAside: [],
      audition: () => Promise.resolve(),
    };
    const services = { now: () => this.now, renderer };
    const handler = handlers[name];
    if (operation.scope === 'read')
      return operation.output.parse(await handler(this.state, parsed, services));
    const write = handler.prepare ? await handler.prepare(this.state, parsed, services) : handler;
    const { state, result } = write(this.state, parsed, {
      now: this.now,
      caller: ENGINE,
      newId: () => `id${++this.ids}`,
    });
    checkShow(showSchema.parse(state.show));
    liveSchema.parse(state.live);
    this.state = state;
    return operation.output.parse(result);
  }

  async refusal(name, input = {}) {
    const error = await this.call(name, input).then(
      () => undefined,
      (thrown) => thrown,
    );
    if (error?.name !== 'Refusal') throw new Error(`${name} was not refused`, { cause: error });
    return error;
  }

  /** Records a cue of the plain source for each number. */
  async record(numbers, fields = {}) {
    for (const number of numbers) {
      await this.call('record_cue', { number, contents: { source: { path: '/sources/plain' } }, ...fields });
    }
  }

  /** Plays on, and gives `[cue number, seconds from now]` for each cue that starts. */
  play(seconds, { mainThreadBlocked = false } = {}) {
    const from = this.now;
    const started = [];
    const hear = () => {
      for (const { id, time } of this.reports.splice(0)) {
        this.state = takeStarted(this.state, id, time);
        const cue = this.state.show.cues.find((candidate) => candidate.id === this.state.live.deck.cue);
        if (cue) started.push([cue.number, Math.round((time - from) * 1000) / 1000]);
      }
    };
    for (let frame = 0; frame <= seconds * 20; frame++) {
      this.now = from + frame / 20;
      this.playback.advance(this.plan, this.now, new Date(0));
      if (!mainThreadBlocked) hear();
    }
    hear();
    return started;
  }
}
