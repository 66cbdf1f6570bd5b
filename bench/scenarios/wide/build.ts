import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { AuditFiles } from '../../../api/access/audit-files.ts';
import type { InputOf, OperationName } from '../../../api/client/types.ts';
import { newCue } from '../../../engine/cues/edit.ts';
import type { Show } from '../../../engine/show/schema.ts';
import { FORMAT_VERSION } from '../../../engine/storage/document.ts';
import { LIBRARY_FOLDER } from '../../../engine/storage/layout.ts';
import { type Inventor, many } from './invent.ts';
import type { Size } from './sizes.ts';
import type { TimedEngine } from './stopwatch.ts';
import { type Call, callsThrough } from './surfaces.ts';

export const SHOW_NAME = 'Season';
export const UNIVERSES_EACH = 50;
/** Each new text takes an audition, so the files are copies of a few. */
const SHADER_TEXTS = 12;
const MOST_SHADERS_IN_CUES = 900;

/** What the tours choose from. */
export type Venue = Awaited<ReturnType<typeof buildVenue>>;

/** Fills a blank engine over REST. Every output sends to `port` on loopback. */
export async function buildVenue(engine: TimedEngine, size: Size, invent: Inventor, port: number) {
  const call = await callsThrough(engine, 'REST', 'Building');
  const data = join(engine.folder, 'data');
  await writeAuditLog(data, size, invent);
  const shaders = await engine.time('Building', 'Shader files dropped in', () =>
    dropShaders(engine, size, invent),
  );
  const rig = await buildRig(call, size, invent, port);
  const sources = shaders.slice(0, MOST_SHADERS_IN_CUES);
  const show = inventShow(size, invent, sources, rig.groups);
  await call('import_show', { name: SHOW_NAME, show: { formatVersion: FORMAT_VERSION, ...show } });
  await call('open_show', { name: SHOW_NAME });

  const go = () => ({ operation: 'go_cue', input: { number: invent.pick(show.cues).number } });
  await createMany(call, 'create_mapping', size.mappings, (index) => ({
    trigger: { kind: 'osc', address: `/desk/${invent.word()}/${index}` },
    action: { kind: 'operation', ...go() },
  }));
  await createMany(call, 'save_macro', size.macros, () => ({ name: invent.name(), steps: many(5, go) }));
  // In a year that no run will see.
  const date = () => `2099-0${1 + invent.below(9)}-${10 + invent.below(18)}`;
  await createMany(call, 'create_schedule_entry', size.scheduleEntries, () => ({
    name: invent.name(),
    when: { at: `${10 + invent.below(14)}:${10 + invent.below(50)}`, dates: [date()] },
    actions: [go()],
    catchUp: false,
  }));
  await call('activate_content', { path: '/sources/plasma' });
  await call('get_preview_image');
  return { ...rig, show, shaders, sources, port };
}

async function createMany<Name extends OperationName>(
  call: Call,
  operation: Name,
  count: number,
  make: (index: number) => InputOf<Name>,
): Promise<string[]> {
  const operations = many(count, (index) => ({ operation, input: make(index) as Record<string, unknown> }));
  return (await call('batch', { operations })).results.map((result) => (result as { id: string }).id);
}

async function writeAuditLog(data: string, { auditEntries }: Size, invent: Inventor): Promise<void> {
  const files = new AuditFiles(data);
  const entry = () => ({
    time: new Date().toISOString(),
    surface: invent.pick(['rest', 'mcp', 'cli']),
    name: invent.word(),
    operation: invent.pick(['update_cue', 'record_cue', 'go_cue']),
    input: { number: invent.below(20_000), name: invent.name() },
  });
  for (let left = auditEntries; left > 0; left -= 1000) await files.append(many(Math.min(left, 1000), entry));
}

/** Gives their paths. */
async function dropShaders(engine: TimedEngine, size: Size, invent: Inventor): Promise<string[]> {
  const texts = many(Math.min(SHADER_TEXTS, size.groups), () => invent.shader());
  const names = many(size.shaders, (index) => `pack-${Math.floor(index / 100)}/${invent.name()}`);
  for (const name of names) {
    const file = join(engine.folder, 'data', LIBRARY_FOLDER, `${name}.fs`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, invent.pick(texts));
  }
  do await sleep(200);
  while ((await engine.call<{ library: { reloading: boolean } }>('GET', '/status')).library.reloading);
  return names.map((name) => `/sources/${name}`);
}

async function buildRig(call: Call, size: Size, invent: Inventor, port: number) {
  await call('update_canvas', { width: 1280, height: 720, fps: size.fps });
  const outputs = await createMany(call, 'create_dmx_output', size.outputs, (index) => ({
    name: invent.name(),
    host: '127.0.0.1',
    port,
    ...(index % 3 === 2 ? { protocol: 'sacn' } : { protocol: 'artnet', sync: false, answerPolls: false }),
  }));
  const each = size.fixtures / size.outputs;
  const created = await call('create_fixtures', {
    fixtures: many(size.fixtures, (index) => {
      const output = Math.floor(index / each);
      const patch = {
        output: outputs[output]!,
        universe: output * UNIVERSES_EACH + (index % each),
        address: 1,
      };
      return { ...invent.fixture([80, 120, 90, 110][index % 4]!), patch };
    }),
  });
  const fixtures = created.fixtures.map(({ id }) => id);
  const groups = await createMany(call, 'create_group', size.groups, () => ({
    name: invent.name(),
    fixtures: invent.some(fixtures, 60),
  }));
  await createMany(call, 'create_power_budget', size.budgets, (index) => ({
    name: invent.name(),
    maxAmps: 60 + invent.below(200),
    outputs: [outputs[index]!],
  }));
  return { outputs, fixtures, groups };
}

function inventShow(size: Size, invent: Inventor, sources: string[], groups: string[]): Show {
  const named = <Fields>(count: number, make: () => Fields) =>
    many(count, () => ({ id: invent.id(), name: invent.name(), ...make() }));
  const idsOf = (items: { id: string }[]) => items.map(({ id }) => id);
  const palettes = named(size.palettes, () => ({ colors: invent.colors() }));
  const scenes = named(size.scenes, () => ({
    priority: invent.below(100),
    fadeSeconds: invent.level(),
    curve: 'linear' as const,
    settings: invent
      .some(groups, 4)
      .map((id) => ({ group: id, id, attributes: { color: invent.color(), intensity: invent.level() } })),
  }));
  const [paletteIds, sceneIds] = [idsOf(palettes), idsOf(scenes)];
  const cues = many(size.cues, (index) => ({
    ...newCue(invent.id(), index + 1),
    name: invent.name(),
    fadeSeconds: invent.level(),
    transition: invent.transition(),
    scenes: invent.below(5) > 0 ? [] : invent.some(sceneIds, 2),
    contents: invent.look(sources, paletteIds),
  }));
  const cueIds = idsOf(cues);
  return {
    cues,
    palettes,
    scenes,
    pages: named(size.pages, () => ({ cues: invent.some(cueIds, 100) })),
    presets: many(size.presets, () => ({
      shader: invent.pick(sources),
      name: invent.name(),
      parameters: invent.parameters(),
    })),
    chases: named(size.chases, () => ({
      beats: 4,
      fade: invent.level(),
      curve: 'linear' as const,
      order: 'forward' as const,
      steps: invent.some(sceneIds, 16).map((scene) => ({ scene })),
    })),
    timelines: named(size.timelines, () => ({
      seconds: 600,
      loop: false,
      atEnd: 'release' as const,
      timeCodeStart: 0,
      tracks: [{ address: 'composition/saturation', keyframes: invent.keyframes(600) }],
      cues: invent.some(cueIds, 40).map((cue, index) => ({ time: index * 15, cue })),
    })),
  };
}
