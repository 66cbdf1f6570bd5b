import type { FixtureSummary } from '../../../api/contract/rig-fixtures.ts';
import type { Grid } from '../../../engine/rig/layout-schema.ts';
import type { Output, OutputPreset } from '../../../engine/rig/output-schema.ts';
import type { Canvas } from '../../../engine/rig/schema.ts';
import { client } from '../../link/connection.ts';
import { write } from '../../link/writes.ts';
import { freshName } from '../../ui/words.ts';
import { idFrom, step } from '../calls.ts';
import { centredRegion } from '../layout/boxes.ts';
import { readAddress, type Controller } from '../outputs/controller-fields.tsx';

export interface Choices extends Grid, Controller {
  /** The LEDs' colours in the order on the wire. */
  order: string;
  universe: number | undefined;
  /** Of the fixtures that are there. */
  replace: boolean;
}

/** What lighting the panel has added to the rig. */
export interface Made {
  fixture: string;
  output: string;
  ownsOutput: boolean;
  /** The undo history's ETag just afterwards. */
  history: string;
}

export interface RigNow {
  canvas: Canvas;
  fixtures: FixtureSummary[];
  outputs: Output[];
}

type Steps = ReturnType<typeof step>[];

/** A correction joins the set-up's undo step, unless something else has been written since. */
async function apply(operations: Steps, made: Made | undefined) {
  const amend = !!made && (await client.call('get_history')).etag === made.history;
  const { results } = await write('batch', { operations, amend }, amend ? { ifMatch: made.history } : {});
  return { results, history: (await client.call('get_history')).etag };
}

export async function setOrder(made: Made, order: string): Promise<Made> {
  const { history } = await apply([step('update_fixture', { id: made.fixture, order })], made);
  return { ...made, history };
}

/** Adds the panel in one write. It takes the place of the one that an earlier try has `made`. */
export async function lightUp(
  choices: Choices,
  preset: OutputPreset,
  rig: RigNow,
  made?: Made,
): Promise<Made> {
  const { columns, rows, wiring, start, order, replace } = choices;
  const { host, port } = readAddress(choices.address);
  const { protocol } = preset.settings;
  const goes = ({ id }: FixtureSummary) => replace || id === made?.fixture;
  const [going, staying] = [rig.fixtures.filter(goes), rig.fixtures.filter((each) => !goes(each))];
  const outputsOf = (fixtures: FixtureSummary[]) => new Set(fixtures.map(({ patch }) => patch?.output));
  const [left, inUse] = [outputsOf(going), outputsOf(staying)];
  const reused = rig.outputs.find(
    (each) => each.protocol === protocol && each.host === host && each.port === port,
  );
  const dropped = rig.outputs.filter(
    (each) => each !== reused && left.has(each.id) && !inUse.has(each.id) && (replace || made?.ownsOutput),
  );

  const steps: Steps = dropped.map(({ id }) => step('delete_dmx_output', { id, unpatch: true }));
  if (going.length > 0) steps.push(step('delete_fixtures', { fixtures: going.map(({ id }) => id) }));
  const ownsCanvas = staying.length === 0;
  if (ownsCanvas) steps.push(step('update_canvas', { width: columns, height: rows }));
  const name = freshName(
    'Controller',
    rig.outputs.filter((each) => !dropped.includes(each)),
  );
  if (!reused) steps.push(step('create_dmx_output', { name, preset: preset.id, host, port }));
  const output = reused?.id ?? idFrom(`${steps.length - 1}.id`);
  const panel = {
    name: freshName(rows === 1 ? 'Strip' : 'Panel', staying),
    type: order.includes('W') ? 'generic/rgbw-pixel' : 'generic/rgb-pixel',
    order,
    layout: { kind: 'grid', columns, rows, wiring, start } as const,
    region: ownsCanvas ? undefined : centredRegion(columns / rows, rig.canvas),
  };
  steps.push(step('create_fixtures', { fixtures: [panel] }));
  const fixtures = [idFrom(`${steps.length - 1}.fixtures.0.id`)];
  const universe = protocol === 'ddp' ? undefined : choices.universe;
  steps.push(step('update_patch', { changes: [{ fixtures, output, universe }] }));

  const { results, history } = await apply(steps, made);
  const { id, patch } = (results.at(-1) as { fixtures: FixtureSummary[] }).fixtures[0]!;
  const ownsOutput = !reused || (reused.id === made?.output && made.ownsOutput);
  return { fixture: id, output: patch!.output, ownsOutput, history };
}
