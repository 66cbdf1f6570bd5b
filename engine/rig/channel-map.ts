import { Refusal } from '../refusal.ts';
import { channelOf, checkPatch, spread } from './addressing.ts';
import { receiverOf, refuseConflicts, type Claim } from './conflicts.ts';
import { places } from './groups.ts';
import { LEDS_PER_ROW, MAX_LEDS } from './led-table.ts';
import { mount, refuser, type Mounted } from './mounting.ts';
import type { Output } from './output-schema.ts';
import { runEnd, type Run } from './routes.ts';
import { MAX_CANVAS_PIXELS, MAX_FIXTURES, MAX_GROUPS, MAX_OUTPUTS, type Rig } from './schema.ts';

export interface MappedFixture {
  mounted: Mounted;
  /** Its place in the LED table. */
  firstLed: number;
  /** Without a patch there is no output and no run. */
  output: Output | undefined;
  runs: Run[];
}

/** Who owns each channel of a rig. It takes no work or memory per LED. */
export interface ChannelMap {
  /** In the rig's order, which is what a run's `fixture` counts. */
  fixtures: MappedFixture[];
  /** By output id, in channel order. Outputs without a destination are here too. */
  outputs: Map<string, Run[]>;
  ledCount: number;
  /** Where the LEDs that average an area begin, if there are any. */
  firstAreaLed: number | undefined;
}

/** Names the input field to blame for a problem with one field of a fixture. */
export type Blame = (fixtureIndex: number, field: string) => string;

const blameStoredFixture: Blame = (index, field) => `fixtures.${index}.${field}`;

/** Only the last is kept, since the undo history holds a hundred rigs. */
let latest: { rig: Rig; map: ChannelMap } | undefined;

/**
 * Refuses a rig that cannot work. It gives the same map again, at no cost, after an edit that moves no LED or
 * channel: one of a power budget, a video output or a group that places nothing.
 */
export function channelMapOf(rig: Rig, blame = blameStoredFixture): ChannelMap {
  if (latest?.rig === rig) return latest.map;
  refuseAbove(MAX_GROUPS, rig.groups.length, 'groups');
  latest = { rig, map: latest && mapsAlike(latest.rig, rig) ? latest.map : mapChannels(rig, blame) };
  return latest.map;
}

function mapsAlike(a: Rig, b: Rig): boolean {
  const [before, after] = [inputsOf(a), inputsOf(b)];
  return before.length === after.length && before.every((part, index) => part === after[index]);
}

function inputsOf({ canvas, outputs, fixtures, fixtureTypes, geometries, groups }: Rig): object[] {
  return [canvas, outputs, fixtures, fixtureTypes, geometries, ...groups.filter(places)];
}

function mapChannels(rig: Rig, blame: Blame): ChannelMap {
  refuseAbove(MAX_CANVAS_PIXELS, rig.canvas.width * rig.canvas.height, 'canvas pixels');
  refuseAbove(MAX_OUTPUTS, rig.outputs.length, 'outputs');
  refuseAbove(MAX_FIXTURES, rig.fixtures.length, 'fixtures');
  const refuserAt = (index: number) => refuser(rig.fixtures[index]!, (field) => blame(index, field));
  const fixtures = rig.fixtures.map((fixture, index): MappedFixture => {
    return { mounted: mount(rig, fixture, refuserAt(index)), firstLed: 0, output: undefined, runs: [] };
  });
  const table = numberLeds(fixtures);

  const receivers = new Map<string | Output, Claim[]>();
  const outputs = new Map<string, Run[]>();
  const targets = new Map<string, { output: Output; claims: Claim[] }>();
  const patched = new Set(rig.fixtures.map(({ patch }) => patch?.output));
  for (const output of rig.outputs) {
    outputs.set(output.id, []);
    if (!patched.has(output.id)) continue;
    const claims = receivers.get(receiverOf(output)) ?? [];
    receivers.set(receiverOf(output), claims);
    targets.set(output.id, { output, claims });
  }
  fixtures.forEach((mapped, index) => {
    const { name, patch } = mapped.mounted.fixture;
    if (!patch) return;
    const target = targets.get(patch.output);
    if (!target) {
      const problem = `is patched to "${patch.output}", which is not the id of an output`;
      const hint = 'Take an id from list_dmx_outputs, or call create_dmx_output.';
      throw refuserAt(index)('patch.output', problem, hint);
    }
    const { output, claims } = target;
    checkPatch(mapped.mounted, patch, output, refuserAt(index));
    mapped.output = output;
    mapped.runs = spread(mapped.mounted, output, channelOf(patch), index, mapped.firstLed);
    for (const run of mapped.runs) {
      outputs.get(output.id)!.push(run);
      claims.push({ start: run.start, end: runEnd(run), output, name });
    }
  });
  receivers.forEach(refuseConflicts);
  for (const runs of outputs.values()) runs.sort((a, b) => a.start - b.start);
  return { fixtures, outputs, ...table };
}

/** In the rig's order, except that the renderer wants areas last and from the start of a row. */
function numberLeds(fixtures: MappedFixture[]) {
  let ledCount = 0;
  const number = (mapped: MappedFixture) => {
    mapped.firstLed = ledCount;
    ledCount += mapped.mounted.ledCount;
  };
  const areas = fixtures.filter(({ mounted }) => mounted.averages);
  fixtures.filter(({ mounted }) => !mounted.averages).forEach(number);
  const firstAreaLed = areas.length > 0 ? Math.ceil(ledCount / LEDS_PER_ROW) * LEDS_PER_ROW : undefined;
  ledCount = firstAreaLed ?? ledCount;
  areas.forEach(number);
  refuseAbove(MAX_LEDS, ledCount, 'LEDs');
  return { ledCount, firstAreaLed };
}

function refuseAbove(limit: number, count: number, things: string): void {
  if (count <= limit) return;
  const detail = `The rig would have ${count} ${things}, and the limit is ${limit}.`;
  throw new Refusal('LIMIT_EXCEEDED', detail, `Use fewer ${things}.`);
}
