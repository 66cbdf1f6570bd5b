import type { HeaderInput } from './read-header.ts';
import { shaderRejected } from './rejection.ts';
import type { Shader } from './shader.ts';

/** What makes an ISF file of a shader written for another host, without moving any of its lines. */
export interface Adaptation extends Pick<Shader, 'wrapping' | 'opaque'> {
  header: HeaderInput;
  /** Image inputs that the other host would fill, and that get a stand-in here. */
  hostImages: string[];
}

const COMMENTS = /\/\*[\s\S]*?(?:\*\/|$)|\/\/.*/g;

/** Tells the dialect by its entry point. `header` is the file's own, if it has one. */
export function adapt(source: string, header: HeaderInput | undefined): Adaptation {
  const code = source.replace(COMMENTS, ' ');
  if (/\bvoid\s+main\s*\(/.test(code))
    return header ? { header, opaque: false, hostImages: channelsIn(code) } : sandbox(code);
  if (!header && /\bvec4\s+transition\s*\(/.test(code)) return glTransition(source, code);
  if (/\bmainImage\s*\(/.test(code)) return shadertoy(code, header);
  if (header) return { header, opaque: false, hostImages: [] };
  throw shaderRejected('The file has no ISF header and no main(), mainImage() or transition() function.');
}

/** A shader may have stubbed its channels out as variables of its own. */
const channelsIn = (code: string) =>
  /\b(?:float|int|vec[234])\s+iChannel[0-3]\b/.test(code)
    ? []
    : [...new Set(code.match(/\biChannel[0-3]\b/g))];

function sandbox(code: string): Adaptation {
  const TARGET = /\bsampler2D\s[\w\s,]{0,200}?\b(backbuffer|bb)\b/.exec(code)?.[1];
  return { header: { PASSES: TARGET && [{ TARGET, PERSISTENT: true }] }, opaque: true, hostImages: [] };
}

function shadertoy(code: string, header: HeaderInput | undefined): Adaptation {
  return {
    header: header ?? {},
    wrapping: { before: '', after: 'void main() { mainImage(gl_FragColor, gl_FragCoord.xy); }' },
    opaque: true,
    hostImages: channelsIn(code),
  };
}

const TRANSITION_TYPES = new Map(
  Object.entries({
    float: 'float',
    int: 'long',
    bool: 'bool',
    vec2: 'point2D',
    ivec2: 'point2D',
    vec3: 'color',
    vec4: 'color',
  }),
);
/** `uniform T a, b; // = value`, or with the value in a block comment before the semicolon. */
const UNIFORM =
  /^[ \t]*uniform\s+(\w+)\s+(\w+(?:\s*,\s*\w+)*)\s*(?:\/\*\s*=(.*?)\*\/\s*)?;(?:\s*(?:\/\/|\/\*)\s*=(.*))?/gm;

/** The parameters of a gl-transitions file, as ISF inputs. */
export function transitionInputs(source: string) {
  const inputs = [...source.matchAll(UNIFORM)].flatMap(([, type, names, inner, trailing]) => {
    const TYPE = TRANSITION_TYPES.get(type!);
    const own = names!.split(/\s*,\s*/).filter((name) => name !== 'progress' && name !== 'ratio');
    if (!TYPE) return [];
    const values = transitionValues(TYPE, inner ?? trailing ?? '');
    return own.map((NAME) => ({ NAME, TYPE, ...values }));
  });
  return [{ NAME: 'progress', TYPE: 'float' }, ...inputs];
}

function glTransition(source: string, code: string): Adaptation {
  const images = ['startImage', 'endImage'].map((NAME) => ({ NAME, TYPE: 'image' }));
  const credits = [...source.matchAll(/^\/\/ *(?:author|license): *(\S.*)/gim)].map(([, name]) => name);
  return {
    header: {
      CREDIT: credits.join(', ') || undefined,
      INPUTS: [...images, ...transitionInputs(source)],
    },
    wrapping: {
      before: `
        vec4 getFromColor(vec2 at) { return IMG_NORM_PIXEL(startImage, at); }
        vec4 getToColor(vec2 at) { return IMG_NORM_PIXEL(endImage, at); }`,
      after: 'void main() { gl_FragColor = transition(isf_FragNormCoord); }',
    },
    opaque: true,
    hostImages: [...code.matchAll(/\buniform\s+sampler2D\s+(\w+)/g)].map((match) => match[1]!),
  };
}

/** These files state no ranges, so a number may go to ten times its default either way. */
function transitionValues(type: string, text: string) {
  const literal = /^\s*(?:\w+\s*\(([^)]*)\)|(\S+))/.exec(text);
  const parts = (literal?.[1] ?? literal?.[2] ?? '0')
    .split(',', 4)
    .map((part) => part.replace(/[\s;]|f$/g, ''));
  const reach = 10 * Math.max(1, ...parts.map((part) => Math.abs(Number(part)) || 0));
  const DEFAULT = type === 'color' && parts.length === 1 ? [parts, parts, parts].flat() : parts;
  return type === 'float' || type === 'long' ? { DEFAULT, MIN: -reach, MAX: reach } : { DEFAULT };
}
