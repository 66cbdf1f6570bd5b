import { shaderValues } from '../../engine/content/parameters.ts';
import { Studio } from '../../workers/render/backstage/studio.ts';
import { createContext } from '../../workers/render/gl/context.ts';

export const PANEL = { width: 16, height: 16 };
export const STRIP = { width: 150, height: 1 };
export const WALL = { width: 96, height: 24 };

const studio = new Studio(createContext({ software: false }));
export const film = (look, canvas, moments, { width = canvas.width, bpm = 120, audio } = {}) =>
  studio.drawLook({ look, canvas, width, bpm, moments, audio });
export const draw = (look, canvas = PANEL) => film(look, canvas, [0])[0];
export const distance = (a, b) => Math.max(...Array.from(a, (level, index) => Math.abs(level - b[index])));
export const moments = (count, step, start = 0) => Array.from({ length: count }, (_, i) => start + i * step);

/** The shader's stage at its defaults and with each of its presets, by name. */
export const settingsOf = (shader) =>
  [{ name: 'defaults', parameters: {} }, ...shader.presets].map(({ name, parameters }) => [
    name,
    { shader, values: shaderValues(shader, parameters) },
  ]);
