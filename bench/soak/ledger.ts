import { PNG } from 'pngjs';
import type { Stage } from './stage.ts';

/** Each is a level on the wire too. */
const MOST_VALUE = 250;
/** Enough for the rig to keep them in a file of their own. */
const MANY_POINTS = 21_000;

/** One kind of edit, which stores a number somewhere. */
export interface Account {
  write(value: number): Promise<unknown>;
  read(): Promise<number>;
}

export const nextValue = (value: number) => (value % MOST_VALUE) + 1;

const label = (value: number) => `Ledger ${value}`;
const valueIn = (text: string | null | undefined) => Number(/Ledger (\d+)/.exec(text ?? '')?.[1]);

function shaderShowing(red: number): string {
  const inputs = ['green', 'blue'].map((NAME) => ({ NAME, TYPE: 'float', DEFAULT: 1, MIN: 0, MAX: 255 }));
  return `/*${JSON.stringify({ DESCRIPTION: label(red), INPUTS: inputs })}*/
void main() { gl_FragColor = vec4(vec3(${red}.0, green, blue) / 255.0, 1.0); }`;
}

function pointsLayout(value: number) {
  const points = Array.from({ length: MANY_POINTS + value }, (_, index) => [(index % 100) / 100, 0.5]);
  return { kind: 'points', points } as { kind: 'points'; points: [number, number][] };
}

/**
 * Sets up one account for each way in which an edit reaches the disk, all at 1. The wall shows three of them:
 * `shader` in red, `look` in green, and in blue `control`, which is a live control and so is saved after its reply.
 */
export async function openLedger(stage: Stage) {
  const call: Stage['call'] = (name, input) => stage.call(name, input);
  const fixture = async (layout: ReturnType<typeof pointsLayout> | { kind: 'strip'; count: number }) => {
    const fixtures = [{ name: `Ledger ${layout.kind}`, type: 'generic/rgb-pixel', layout }];
    return (await call('create_fixtures', { fixtures })).fixtures[0]!.id;
  };
  const [cloud, strip] = [await fixture(pointsLayout(1)), await fixture({ kind: 'strip', count: 1 })];
  const { path } = await call('create_shader', { name: 'ledger', source: shaderShowing(1) });
  await call('activate_content', { path, fadeSeconds: 0 });
  for (const { id } of (await call('list_effects')).items) await call('remove_effect', { id });
  const { number } = await call('record_cue', { name: label(1) });
  const palette = await call('create_palette', { name: 'Ledger', colors: ['red', 'blue'] });
  const parameter = async (name: string) =>
    (await call('get_parameter', { address: `source/${name}` })).value!;

  const accounts = {
    cue: {
      write: (value) => call('update_cue', { number, name: label(value) }),
      read: async () => valueIn((await call('get_cue', { number })).name),
    },
    // Three files, which have to change together.
    batch: {
      write: (value) =>
        call('batch', {
          operations: [
            { operation: 'update_palette', input: { id: palette.id, name: label(value) } },
            { operation: 'update_fixture', input: { id: strip, layout: { kind: 'strip', count: value } } },
            { operation: 'update_settings', input: { paletteFadeSeconds: value / 10 } },
          ],
        }),
      async read() {
        const value = valueIn((await call('get_palette', { id: palette.id })).name);
        const { pixelCount } = await call('get_fixture', { id: strip });
        const { paletteFadeSeconds } = await call('get_settings');
        return pixelCount === value && paletteFadeSeconds === value / 10 ? value : NaN;
      },
    },
    rig: {
      write: (value) => call('update_fixture', { id: cloud, layout: pointsLayout(value) }),
      read: async () => (await call('get_fixture', { id: cloud })).pixelCount - MANY_POINTS,
    },
    shader: {
      write: (value) => call('update_shader', { path, source: shaderShowing(value) }),
      read: async () => valueIn((await call('get_shader', { path, includeSource: true })).source),
    },
    show: {
      async write(value) {
        const { show } = await call('get_status');
        for (const { name } of (await call('list_shows', { search: 'Ledger' })).items)
          if (name !== show && valueIn(name)) await call('delete_show', { name });
        await call('save_show_as', { name: label(value) });
      },
      read: async () => valueIn((await call('get_status')).show),
    },
    settings: {
      write: (value) => call('update_settings', { sourceSwitchFadeSeconds: value / 10 }),
      read: async () => Math.round((await call('get_settings')).sourceSwitchFadeSeconds * 10),
    },
    macro: {
      write(waitSeconds) {
        const steps = [{ operation: 'tap_tempo', waitSeconds }];
        return call('save_macro', { name: 'Ledger', steps, replace: true });
      },
      read: async () => (await call('get_macro', { name: 'Ledger' })).steps[0]!.waitSeconds,
    },
    upload: {
      write(width) {
        const base64 = PNG.sync.write(new PNG({ width, height: 1 })).toString('base64');
        return call('upload_media', { name: 'ledger.png', overwrite: true, base64 });
      },
      read: async () => (await call('get_media', { path: '/media/ledger.png' })).width,
    },
    look: {
      write: (green) =>
        call('batch', {
          operations: [
            { operation: 'update_source', input: { parameters: { green } } },
            { operation: 'update_composition', input: { hue: 0 } },
          ],
        }),
      read: () => parameter('green'),
    },
  } satisfies Record<string, Account>;
  const control: Account = {
    write: (blue) => call('update_source', { parameters: { blue } }),
    read: () => parameter('blue'),
  };
  for (const account of Object.values(accounts)) await account.write(1);
  const colour = () =>
    Promise.all([accounts.shader, accounts.look, control].map((account) => account.read()));
  return { accounts: Object.entries<Account>(accounts), control, colour };
}

export type Ledger = Awaited<ReturnType<typeof openLedger>>;

export function shows(colour: number[]) {
  return ({ opening }: { opening: number[] }) => colour.every((level, index) => level === opening[index]);
}
