import { parseShader } from '../formats/isf/header.ts';
import type { Shader, ShaderParameter } from '../formats/isf/shader.ts';
import { FEED_IMAGE, FOLD_LENGTH } from './feed.ts';

// A feed's picture has premultiplied alpha and may be smaller than its texture. `ledloom_picture` holds its
// width, height and aspect, or zeros while there is none.

const input = (NAME: string, TYPE: string, DEFAULT: unknown, DESCRIPTION: string, more = {}) => ({
  NAME,
  TYPE,
  DEFAULT,
  DESCRIPTION,
  ...more,
});
const menu = (name: string, LABELS: string[], description: string) =>
  input(name, 'long', 0, description, { LABELS, VALUES: [...LABELS.keys()] });
const words = (name: string, text: string, description: string, format?: ShaderParameter['format']) =>
  ({ name, type: 'text', label: name, description, default: [], text, format }) satisfies ShaderParameter;

function source(header: object, inputs: object[], glsl: string, texts: ShaderParameter[] = []): Shader {
  const INPUTS = [{ NAME: FEED_IMAGE, TYPE: 'image' }, ...inputs];
  const shader = parseShader(`/*${JSON.stringify({ ...header, INPUTS }, null, 2)}*/\n${glsl}`);
  return { ...shader, parameters: [...shader.parameters, ...texts] };
}

export const FITS = ['fit', 'fill', 'stretch'] as const;
const PLACING = [
  menu('fit', [...FITS], 'fit shows all of it, fill crops it to cover the canvas, stretch distorts it'),
  input('crisp', 'bool', false, 'Enlarges it with hard pixels, for pixel art'),
];
const PLACED = `
void main() {
  vec2 size = ledloom_picture.xy;
  float wider = ledloom_picture.z * RENDERSIZE.y / RENDERSIZE.x;
  vec2 cover = fit == 2 ? vec2(1.0) : (wider > 1.0) == (fit == 0) ? vec2(1.0, 1.0 / wider) : vec2(wider, 1.0);
  vec2 at = (isf_FragNormCoord - 0.5) / cover;
  vec2 texel = (at + 0.5) * size;
  vec4 color = IMG_PIXEL(${FEED_IMAGE}, clamp(crisp ? floor(texel) + 0.5 : texel, vec2(0.5), size - 0.5));
  bool shows = size.x > 0.0 && max(abs(at.x), abs(at.y)) <= 0.5 && color.a > 0.0;
  gl_FragColor = shows ? vec4(color.rgb / color.a, color.a) : vec4(0.0);
}`;

export const CLIP_SHADER = source(
  { DESCRIPTION: 'A clip from the library folder.', CATEGORIES: ['Video'], SPEED_INPUT: 'speed' },
  [
    ...PLACING,
    input('speed', 'float', 1, '1 is as recorded, and 0 pauses', { MIN: 0, MAX: 4 }),
    input('loop', 'bool', true, 'Otherwise it holds its last frame'),
  ],
  PLACED,
);
export const IMAGE_SHADER = source(
  { DESCRIPTION: 'An image from the library folder.', CATEGORIES: ['Image'] },
  PLACING,
  PLACED,
);
export const INPUT_SHADER = source({ DESCRIPTION: 'A live input.', CATEGORIES: ['Live'] }, PLACING, PLACED);

/** `place` is GLSL that may move `cell`, and must set `shows`. */
function textSource(header: object, inputs: object[], texts: ShaderParameter[], place: string): Shader {
  const lettering = [
    input('size', 'float', 0.9, "The share of the wall's height that it may take", { MIN: 0.05, MAX: 1 }),
    input('bold', 'bool', true, 'For installed fonts'),
    input('color', 'color', [1, 1, 1, 1], 'Of the letters'),
    input('usePalette', 'bool', false, 'Tints the letters with the palette, from left to right'),
    input('background', 'color', [0, 0, 0, 0], 'Transparent unless set'),
  ];
  const font = words('font', 'auto', 'An installed family, "pixel", or "auto": pixel for small letters');
  const glsl = `
void main() {
  vec2 size = ledloom_picture.xy;
  vec2 grid = vec2(floor(ledloom_picture.z * size.y + 0.5), size.y);
  vec2 cell = clamp(floor(isf_FragNormCoord * grid), vec2(0.0), grid - 1.0);
  ${place}
  vec4 ink = shows && size.x > 0.0 ? IMG_PIXEL(${FEED_IMAGE}, cell + 0.5) : vec4(0.0);
  ink *= vec4(color.rgb * (usePalette ? palette(isf_FragNormCoord.x) : vec3(1.0)), 1.0) * color.a;
  vec4 all = ink + vec4(background.rgb, 1.0) * background.a * (1.0 - ink.a);
  gl_FragColor = all.a > 0.0 ? vec4(all.rgb / all.a, all.a) : vec4(0.0);
}`;
  return source({ ...header, CATEGORIES: ['Text'] }, [...inputs, ...lettering], glsl, [...texts, font]);
}

const STILL = 'bool shows = true;';
// It begins with its head in the middle, leaves the wall, and comes in again from the far side.
const SCROLLED = `
  float travelled = floor(mod(TIME * grid.y + 0.5 * grid.x, size.x + grid.x));
  float along = direction == 0 ? cell.x + travelled - grid.x : cell.x - travelled + size.x;
  float fold = floor((along + 0.5) / ${FOLD_LENGTH}.0);
  bool shows = along >= 0.0 && along < size.x;
  cell = vec2(along - fold * ${FOLD_LENGTH}.0, cell.y + fold * grid.y);`;
const TEXT = words('text', 'Hello', 'What it says. It may have several lines');

export const TEXT_SHADERS = {
  text: textSource({ DESCRIPTION: 'Text that stands still, wrapped and sized to fit.' }, [], [TEXT], STILL),
  'scrolling-text': textSource(
    { DESCRIPTION: 'Text that scrolls across the wall, over and over.', SPEED_INPUT: 'speed' },
    [
      input('speed', 'float', 1.5, 'Wall heights a second', { MIN: 0, MAX: 20 }),
      menu('direction', ['left', 'right'], 'Right suits Arabic and Hebrew'),
    ],
    [TEXT],
    SCROLLED,
  ),
  clock: textSource(
    { DESCRIPTION: 'The time of day.' },
    [input('showSeconds', 'bool', false, 'Adds the seconds'), input('hour12', 'bool', false, 'Counts to 12')],
    [words('timeZone', '', "Such as Asia/Tokyo; empty for the engine's own", 'time-zone')],
    STILL,
  ),
  countdown: textSource(
    { DESCRIPTION: 'Counts down a length of time, or to a time of day or a date.' },
    [input('seconds', 'long', 60, 'How long it runs, unless until is set', { MIN: 0, MAX: 8_640_000 })],
    [
      words('until', '', 'Such as 23:30, 2030-01-01 00:00 or 2030-01-01T00:00+09:00', 'moment'),
      words('endText', '', 'Shows in place of the zeros at the end'),
    ],
    STILL,
  ),
};
