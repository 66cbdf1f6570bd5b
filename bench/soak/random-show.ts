import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { uploadClip } from './clip.ts';
import type { Random } from './random.ts';
import type { Stage } from './stage.ts';

const FIRST_CUE = 9001;
const CUES = 20;
/** The first is held whole, and the others are decoded as they loop. */
const CLIPS = [
  'testsrc2=s=160x90:r=25:d=1',
  'testsrc2=s=640x360:r=30:d=4',
  'mandelbrot=s=480x270:r=25,trim=0:6',
];

function shaderSource(random: Random): string {
  const remembers = random.below(2) === 0;
  const header = { PASSES: remembers ? [{ TARGET: 'last', PERSISTENT: true }] : undefined };
  const fresh = `vec4(palette(fract(isf_FragNormCoord.x * ${random.between(1, 9).toFixed(5)} + TIME)), 1.0)`;
  const colour = remembers ? `mix(IMG_THIS_PIXEL(last), ${fresh}, 0.5)` : fresh;
  return `/*${JSON.stringify(header)}*/\nvoid main() { gl_FragColor = ${colour}; }`;
}

/**
 * What a night does to an engine, as a list of actions to pick from. Each replaces what it made before, so the
 * show stays one size and any growth is the engine's own. `variety` is how many shaders of each kind it draws on.
 */
export async function randomShow(stage: Stage, random: Random, variety: number) {
  const call: Stage['call'] = (name, input) => stage.call(name, input);
  const builtIn = async (path: string) =>
    (await call('browse_content', { path, limit: variety })).items.map((item) => item.path);
  const [sources, effects, transitions] = [
    await builtIn('/sources'),
    await builtIn('/effects'),
    await builtIn('/transitions'),
  ];
  const clips = await Promise.all(
    CLIPS.slice(0, Math.ceil(variety / 2)).map((graph, index) => uploadClip(stage, `soak-${index}`, graph)),
  );
  const own = (await call('create_shader', { name: 'soak', source: shaderSource(random) })).path;
  const strip = {
    name: 'Soak strip',
    type: 'generic/rgb-pixel',
    layout: { kind: 'strip', count: 100 },
  } as const;
  const fixture = (await call('create_fixtures', { fixtures: [strip] })).fixtures[0]!.id;
  // For an output that comes and goes, whose silences are no gaps.
  const sink = createSocket('udp4').unref();
  await once(sink.bind(0, '127.0.0.1'), 'listening');
  const { port } = sink.address();

  const fadeSeconds = () => random.pick([0, 0.2, 1]);
  const anyCue = () => FIRST_CUE + random.below(CUES);
  const anyPath = () => random.pick(random.pick([sources, sources, clips, [own, '/sources/text']]));
  const some = <Item>(most: number, make: () => Item) => Array.from({ length: random.below(most + 1) }, make);
  const cue = (number: number) => ({
    number,
    fadeSeconds: fadeSeconds(),
    transition: random.below(4) === 0 ? { path: random.pick(transitions) } : null,
    contents: {
      source: { path: anyPath() },
      effects: some(Math.min(3, variety - 1), () => ({ path: random.pick(effects) })),
      layers: variety > 2 ? some(1, () => ({ path: anyPath(), opacity: 0.5 })) : [],
    },
  });
  for (let number = FIRST_CUE; number < FIRST_CUE + CUES; number++) await call('record_cue', cue(number));
  const chase = await call('create_chase', {
    name: 'Soak',
    beats: 1,
    steps: [0, 1, 2].map(() => ({ cue: anyCue() })),
  });

  const goCue = () => call('go_cue', { number: anyCue() });
  return [
    goCue,
    goCue,
    goCue,
    () => call('activate_content', { path: random.pick(clips), fadeSeconds: fadeSeconds() }),
    () => call('activate_content', { path: anyPath(), fadeSeconds: fadeSeconds() }),
    () =>
      call('activate_content', { path: '/sources/text', parameters: { text: `Table ${random.below(1e6)}` } }),
    () => call('update_cue', cue(anyCue())),
    () => call('set_globals', { dimmer: random.between(0.5, 1), hue: random.below(180) }),
    () => call('set_palette_colors', { colors: [0, 1].map(() => `hsl(${random.below(360)} 90% 50%)`) }),
    () => call('set_bpm', { bpm: random.between(80, 160) }),
    () =>
      call('set_attributes', { fixture, attributes: { intensity: random.between(0, 1) }, fadeSeconds: 1 }),
    () => call('modulate_parameter', { address: 'composition/hue', modulator: { kind: 'lfo' } }),
    () => call('update_shader', { path: own, source: shaderSource(random) }),
    () => call('update_fixture', { id: fixture, layout: { kind: 'strip', count: 1 + random.below(3000) } }),
    () =>
      call(
        'update_canvas',
        random.pick([
          { width: 512, height: 288 },
          { width: 480, height: 270 },
        ]),
      ),
    () => call('get_preview_image', { settle: false, width: 16 + random.below(800) }),
    () => call('get_preview_image', { settle: false, view: 'rig' }),
    () => call('preview_look', { number: anyCue(), width: 64, spanSeconds: 0 }),
    () => (random.below(4) === 0 ? call('start_chase', { id: chase.id }) : call('stop_chase')),
    async () => {
      const { id } = await call('add_effect', { path: random.pick(effects) });
      await call('remove_effect', { id }).catch(() => 'A chase has taken the look away.');
    },
    async () => {
      await call('update_cue', { number: anyCue(), name: `Cue ${random.below(1e6)}` });
      await call('undo', { allowLive: true });
    },
    async () => {
      const { id } = await call('create_dmx_output', {
        name: 'Soak',
        protocol: 'sacn',
        host: '127.0.0.1',
        port,
      });
      await call('update_patch', { changes: [{ fixtures: [fixture], output: id }] });
      await call('delete_dmx_output', { id, unpatch: true });
    },
    async () => {
      const socket = await stage.engine.connect();
      socket.preview({ width: 16 + random.below(600) });
      setTimeout(() => socket.close(), 500);
    },
  ];
}
