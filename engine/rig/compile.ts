import { UNIVERSE_CHANNELS, type Block, type Protocol } from '../formats/packets/protocol.ts';
import { PROTOCOLS } from '../formats/packets/protocols.ts';
import { Refusal } from '../refusal.ts';
import { claimChannels, universeOf, type Blame, type Claim } from './addressing.ts';
import { destinationOf } from './destination.ts';
import { FIXTURE_TYPES } from './fixture-types.ts';
import { forEachPosition, pixelCount, type SourceRig } from './layouts.ts';
import { createLedTable, GAMMA_SCALE, MAX_LEDS, type LedTable } from './led-table.ts';
import { createRoute, runEnd, type Route, type Run } from './routes.ts';
import type { Output } from './output-schema.ts';
import { MAX_CANVAS_PIXELS, MAX_FIXTURES, MAX_OUTPUTS } from './schema.ts';

/** A rig as the workers need it. Its bulk is shared memory, so posting it costs little. */
export interface CompiledRig {
  fps: number;
  /** Every fixture's LEDs, patched or not, in the rig's order. */
  leds: LedTable;
  /** One for each output that has a destination and something patched. */
  routes: Route[];
}

/** Keeps a position on a pixel's edge in that pixel, although 0.29 × 100 is 28.999… in binary. */
const ROUNDING_MARGIN = 1e-9;

export function compileRig(rig: SourceRig): CompiledRig {
  const routes: Route[] = [];
  for (const [output, claims] of checkRig(rig)) {
    const destination = destinationOf(output);
    if (!destination || claims.length === 0) continue;
    const blocks = coverWithBlocks(claims, PROTOCOLS[output.protocol]);
    routes.push(createRoute(output, destination, blocks, joinRuns(claims)));
  }
  return { fps: rig.canvas.fps, leds: placeLeds(rig), routes };
}

/** Refuses whatever `compileRig` would, without the work per LED. */
export function checkRig(rig: SourceRig, blame?: Blame): Map<Output, Claim[]> {
  const { canvas, outputs, fixtures } = rig;
  refuseAbove(MAX_CANVAS_PIXELS, canvas.width * canvas.height, 'canvas pixels');
  refuseAbove(MAX_OUTPUTS, outputs.length, 'outputs');
  refuseAbove(MAX_FIXTURES, fixtures.length, 'fixtures');
  refuseAbove(MAX_LEDS, countLeds(rig), 'LEDs');
  return claimChannels(rig, blame);
}

function refuseAbove(limit: number, count: number, things: string): void {
  if (count <= limit) return;
  const detail = `The rig would have ${count} ${things}, and the limit is ${limit}.`;
  throw new Refusal('LIMIT_EXCEEDED', detail, `Use fewer ${things}.`);
}

function countLeds(rig: SourceRig): number {
  return rig.fixtures.reduce((sum, { layout }) => sum + pixelCount(layout), 0);
}

function placeLeds(rig: SourceRig): LedTable {
  const { width, height } = rig.canvas;
  const table = createLedTable(countLeds(rig));
  const { words } = table;
  let at = 0;
  for (const { layout, gamma, type } of rig.fixtures) {
    const scaledGamma = Math.round(gamma * GAMMA_SCALE);
    const { ledFlags } = FIXTURE_TYPES[type];
    forEachPosition(layout, (x, y) => {
      words[at++] = Math.min(width - 1, Math.floor(x * width + ROUNDING_MARGIN));
      words[at++] = Math.min(height - 1, Math.floor(y * height + ROUNDING_MARGIN));
      words[at++] = scaledGamma;
      words[at++] = ledFlags;
    });
  }
  return table;
}

function coverWithBlocks(claims: Claim[], { universes, maxChannels }: Protocol): Block[] {
  if (universes) {
    // Always all 512 channels: a gateway keeps the old values of those that a short packet leaves out.
    return [...new Set(claims.map(({ start }) => universeOf(start)))].map((universe) => ({
      start: universe * UNIVERSE_CHANNELS,
      length: UNIVERSE_CHANNELS,
      channelsPerPixel: 0,
    }));
  }
  const blocks: Block[] = [];
  for (const claim of claims) {
    const { channelsPerPixel } = claim;
    for (let start = claim.start; start < runEnd(claim);) {
      let block = blocks.at(-1);
      const continues = block?.channelsPerPixel === channelsPerPixel && block.start + block.length === start;
      if (!block || !continues || block.length === maxChannels) {
        blocks.push((block = { start, length: 0, channelsPerPixel }));
      }
      const added = Math.min(maxChannels - block.length, runEnd(claim) - start);
      block.length += added;
      start += added;
    }
  }
  return blocks;
}

/** Fixtures that follow each other both in the rig and on the wire are copied as one. */
function joinRuns(claims: Claim[]): Run[] {
  const runs: Run[] = [];
  for (const { start, firstLed, ledCount, channelsPerPixel } of claims) {
    const last = runs.at(-1);
    const follows = last && runEnd(last) === start && last.firstLed + last.ledCount === firstLed;
    if (follows && last.channelsPerPixel === channelsPerPixel) last.ledCount += ledCount;
    else runs.push({ start, firstLed, ledCount, channelsPerPixel });
  }
  return runs;
}
