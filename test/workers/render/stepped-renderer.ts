import { createLedTable } from '../../../engine/rig/led-table.ts';
import { Studio } from '../../../workers/render/backstage/studio.ts';
import { createContext } from '../../../workers/render/gl/context.ts';
import { LiveRenderer } from '../../../workers/render/live-renderer.ts';
import { FrameExchange } from '../../../workers/shared/frame-exchange.ts';
import { planOfTakes } from '../../support/looks.ts';

export const gl = createContext({ software: false });
const studio = new Studio(gl);
const FRAME = 1 / 50;

/** A renderer stepped by hand. Each LED is `[x, y, gamma × 1000, flags]`. */
export function start(leds = [[0, 0, 1000, 0]], extras = () => ({})) {
  const needed = [];
  const pictures = new Map();
  let draws = 0;
  const counting = { ...gl, drawArrays: (...parameters) => (draws++, gl.drawArrays(...parameters)) };
  const renderer = new LiveRenderer(counting, (message) => {
    if (message.type === 'needed') needed.push(message.structure);
    if (message.type === 'picture') for (const id of message.ids) pictures.set(id, message.picture);
  });
  const table = createLedTable(leds.length);
  table.words.set(leds.flat());
  const frames = FrameExchange.allocate(leds.length);
  const exchange = new FrameExchange(frames);
  renderer.receive({ type: 'leds', leds: { ...table, ...extras(leds.length) }, frames });
  let time = 0;
  let revision = 0;
  const live = {
    renderer,
    pictures,
    needed,
    plan(takes, changes = {}) {
      const plan = planOfTakes(takes, changes);
      renderer.receive({ type: 'plan', revision: ++revision, plan });
    },
    /** The LEDs' bytes after that many frames, or nothing if none was published. */
    step(count = 1) {
      for (let i = 0; i < count; i++) renderer.render((time += FRAME));
      return exchange.take() ? [...exchange.current.subarray(0, leds.length * 4)] : undefined;
    },
    /** How often the next frame draws. */
    countDraws() {
      draws = 0;
      live.step();
      return draws;
    },
    spare() {
      while (renderer.useSpareTime());
    },
    /** One frame in which the looks are found missing, and their compilation. */
    compile() {
      live.step();
      for (const structure of needed.splice(0)) {
        renderer.receive({
          type: 'graph',
          key: structure.key,
          graph: studio.compile(structure, { width: 8, height: 4 }).graph,
        });
      }
      live.spare();
    },
    show(takes, changes = {}) {
      live.plan(takes, changes);
      live.compile();
      return live.step();
    },
    ask: (id, deadline = Infinity, width = 8) =>
      renderer.receive({ type: 'preview', request: { id, width, deadline } }),
  };
  return live;
}
