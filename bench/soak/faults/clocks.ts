import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { percentile } from '../../statistics.ts';
import type { Seen } from '../../wire/handle.ts';
import { uploadClip } from '../clip.ts';
import type { Fault } from '../fault.ts';
import { preloading } from '../preloads/option.ts';
import { fitRamp, rampShift } from '../ramps.ts';
import { Stage } from '../stage.ts';
import { waitFor } from '../wait.ts';

const DAY = 86_400;
/** No whole number of any ramp's periods, so that one which starts afresh is found out. */
const MONTH = 30 * DAY + 0.7;
/** Two frames. A 32-bit time is up to 0.125 s off on day 30. */
const TOLERANCE_SECONDS = 0.046;
const STEP_SECONDS = 0.25;

/** The first channels of the probe, each a ramp from another clock. The look's own time begins afresh when it has run long. */
const RAMPS = [
  { name: 'TIME', period: 2, carriesOn: false },
  { name: 'BEAT', period: 2, carriesOn: true },
  { name: 'a modulator in beats', period: 1.5, carriesOn: true },
  { name: 'a modulator in seconds', period: 1.9, carriesOn: true },
  { name: 'a timeline', period: 1.7, carriesOn: true },
];
const INPUTS = ['beats', 'seconds', 'timeline'].map((NAME) => ({
  NAME,
  TYPE: 'float',
  DEFAULT: 0,
  MIN: 0,
  MAX: 1,
}));
const SHADER = `/*${JSON.stringify({ INPUTS })}*/
void main() {
  vec3 first = vec3(fract(TIME / 2.0), fract(BEAT / 4.0), beats);
  gl_FragColor = vec4(isf_FragNormCoord.x < 1.0 / 16.0 ? first : vec3(seconds, timeline, mod(DATE.x, 256.0) / 255.0), 1.0);
}`;

async function playRamps(stage: Stage): Promise<void> {
  const { path } = await stage.call('create_shader', { name: 'ramps', source: SHADER });
  const { number } = await stage.call('record_cue', { name: 'Ramps', contents: { source: { path } } });
  await stage.call('go_cue', { number, fadeSeconds: 0 });
  for (const [name, period] of [
    ['beats', { beats: 3 }],
    ['seconds', { seconds: 1.9 }],
  ] as const)
    await stage.call('modulate_parameter', {
      address: `source/${name}`,
      modulator: { kind: 'lfo', shape: 'ramp', period },
      range: [0, 1],
    });
  const tracks = [
    {
      address: 'source/timeline',
      keyframes: [
        { time: 0, value: 0 },
        { time: 1.7, value: 1 },
      ],
    },
  ];
  const { id } = await stage.call('create_timeline', { name: 'Ramp', seconds: 1.7, loop: true, tracks });
  await stage.call('play_timeline', { id });
  await stage.settle();
}

async function colourCue(stage: Stage, color: string): Promise<number> {
  const contents = { source: { path: '/sources/colour', parameters: { color } } };
  return (await stage.call('record_cue', { name: color, curve: 'linear', contents })).number;
}

const channelOf = ({ frames }: Seen, channel: number) =>
  frames.flatMap(({ time, changed, opening }) => (changed ? { time, level: opening[channel]! } : []));

export const clocks: Fault = {
  title: 'The wall clock jumps; 30 days of engine time',
  async run(session, findings) {
    const file = join(session.folder, 'clocks.json');
    await using stage = await Stage.open(session, { nodeOptions: preloading('clocks', file) });
    const shift = { wall: 0, steady: 0 };
    const seconds = session.quick ? 1.2 : 6;
    async function jump(wall: number, steady = 0): Promise<void> {
      writeFileSync(
        file,
        JSON.stringify(
          [(shift.wall += wall), (shift.steady += steady)].map((each) => Math.round(each * 1000)),
        ),
      );
      stage.engine.process.kill('SIGUSR2');
      await waitFor('the clocks to be shifted', () => !existsSync(file));
    }
    /** Watches while the wall clock goes a year ahead, and then two back. */
    async function watchThroughJumps(): Promise<Seen> {
      await stage.watch();
      for (const days of [365, -730, 0]) await Promise.all([sleep((seconds * 1000) / 3), jump(days * DAY)]);
      const seen = await stage.seenWhen('frames', ({ frames }) => frames.length >= 30);
      findings.saw(seen);
      await jump(365 * DAY);
      return seen;
    }
    let worst = 0;
    function judge(
      name: string,
      samples: ReturnType<typeof channelOf>,
      period: number,
      tolerance = TOLERANCE_SECONDS,
    ) {
      const ramp = fitRamp(
        samples.map(({ time, level }) => ({ time: time + shift.steady, level })),
        period,
      );
      // On a busy machine some frames are late, and the rest still tell.
      findings.check(
        `Pixels follow the clock: ${name}`,
        samples.length >= 5 && percentile(ramp.errors, 0.6) < tolerance,
      );
      findings.checkTiming('They do so in every frame', Math.max(...ramp.errors) < tolerance);
      worst = Math.max(worst, ...ramp.errors);
      return ramp;
    }
    const judgeRamps = (seen: Seen) =>
      RAMPS.map(({ name, period }, channel) => judge(name, channelOf(seen, channel), period));

    await stage.call('set_bpm', { bpm: 120 });
    await playRamps(stage);
    const first = await watchThroughJumps();
    const dayOne = judgeRamps(first);
    findings.check(
      'The date that shaders see does jump',
      new Set(channelOf(first, 5).map(({ level }) => level)).size > 1,
    );
    await stage.watch();
    await jump(MONTH, MONTH);
    await sleep(200);
    await stage.settle();
    findings.saw(await stage.seen());
    const dayThirty = judgeRamps(await watchThroughJumps());
    for (const [index, { name, period, carriesOn }] of RAMPS.entries()) {
      const isInStep = rampShift(dayOne[index]!, dayThirty[index]!, period) < 2 * TOLERANCE_SECONDS;
      if (carriesOn) findings.check(`On day 30 it is where it should be: ${name}`, isInStep);
    }
    await stage.stopSequences();

    const [black, white] = [await colourCue(stage, 'black'), await colourCue(stage, 'white')];
    await stage.call('go_cue', { number: black, fadeSeconds: 0 });
    await stage.settle();
    await stage.call('go_cue', { number: white, fadeSeconds: 2 * seconds });
    judge(
      'a fade',
      channelOf(await watchThroughJumps(), 0).filter(({ level }) => level > 0 && level < 255),
      2 * seconds,
    );

    // Its clock runs on while the engine's is shifted, so it has ten million steps to leave out.
    const steps = [{ cue: black }, { cue: white }];
    const chase = await stage.call('create_chase', {
      name: 'Blink',
      beats: 2 * STEP_SECONDS,
      fade: 0,
      steps,
    });
    await stage.call('start_chase', { id: chase.id, quantize: 'off' });
    await sleep(300);
    await jump(MONTH, MONTH);
    await sleep(300);
    const blinks = channelOf(await watchThroughJumps(), 0).slice(1);
    const waits = blinks.slice(1).map(({ time }, index) => time - blinks[index]!.time);
    findings.check(
      'A chase keeps its pace',
      Math.abs(percentile(waits, 0.5) - STEP_SECONDS) < 2 * TOLERANCE_SECONDS,
    );
    await stage.stopSequences();

    if (!session.quick) {
      // Too large to be held whole, so that it is decoded as it loops. Black is 16 and white 235.
      const path = await uploadClip(
        stage,
        'ramp',
        "color=s=640x360:r=50:d=4,geq=lum='16+219*T/4':cb=128:cr=128",
      );
      await stage.call('activate_content', { path, fadeSeconds: 0 });
      await jump(MONTH, MONTH);
      await sleep(3000);
      judge('a clip', channelOf(await watchThroughJumps(), 0), 4, 2 * TOLERANCE_SECONDS);
    }
    findings.figure('Furthest that a frame lay off its ramp', worst * 1000, 'ms');
    findings.check('Sequence numbers run on', findings.lost.packets === 0);
  },
};
