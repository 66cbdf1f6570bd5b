import { SOFTWARE_RENDERERS } from '../../workers/render/gl/context.ts';
import { runLedloom, withLedloom } from '../ledloom/start.ts';
import { type Row, type Scenario, timingFor } from '../scenario.ts';
import { FUSED_EFFECTS, LEDS_PER_UNIVERSE, scatteredOverFullHd, type Workload } from '../workload.ts';

const SECONDS = 30;
const UNIVERSES = 16_384;
const FUSED: Workload = {
  canvas: { width: 3840, height: 2160 },
  effects: FUSED_EFFECTS,
  scattered: UNIVERSES * LEDS_PER_UNIVERSE,
};
const LOOKS = {
  fused: FUSED,
  'with blur and trails': { ...FUSED, effects: [...FUSED_EFFECTS, '/effects/blur', '/effects/trails'] },
};

/** 16,384 universes from a 4K canvas, where there is a GPU. */
export const gpu: Scenario = async (session) => {
  const work = `${UNIVERSES.toLocaleString('en')} universes from a 3840 × 2160 canvas`;
  // Only an engine that has started knows its renderer.
  if (!session.renderer) await withLedloom(session, scatteredOverFullHd(1000), () => Promise.resolve());
  if (SOFTWARE_RENDERERS.test(session.renderer!)) {
    const skipped = `Skipped ${work}: the renderer is not a GPU.`;
    console.error(skipped);
    return { rows: [], details: { skipped } };
  }
  const rows: Row[] = [];
  const details: Record<string, object> = {};
  for (const [look, workload] of Object.entries(LOOKS)) {
    const { figures } = await runLedloom(session, workload, timingFor(session, SECONDS));
    details[look] = figures;
    rows.push({
      work: `${work}, ${look}: frames repeated or missed`,
      unit: '%',
      ledloom: figures.repeatedPercent,
      target: { under: 1 },
      lost: { ledloom: figures.lost },
    });
  }
  return { rows, details };
};
