import type { Preset } from '../../content/schema.ts';

/** An ISF file with its header understood. Plain data; `parseShader` makes one. */
export interface Shader {
  /** A hash of all that it is made from. */
  id: string;
  source: string;
  /** The text of its own vertex shader. */
  vertex?: string;
  /** GLSL around a shader that was written for another host. */
  wrapping?: { before: string; after: string };
  /** Its alpha means nothing. */
  opaque: boolean;
  kind: 'source' | 'effect' | 'transition';
  description: string;
  /** Who wrote it. */
  credit?: string;
  categories: string[];
  parameters: ShaderParameter[];
  /** Those of its header. Their values fit its parameters. */
  presets: Omit<Preset, 'shader'>[];
  /** Names of the image and audio inputs. */
  images: string[];
  /** An effect's further image inputs. Nothing connects them, so they hold its input too. */
  inputCopies: string[];
  audioInputs: AudioInput[];
  /** The picture files that its header names, relative to its own file. A cube map has six. */
  imports: { name: string; paths: string[] }[];
  /** What some of its images always hold. */
  pictures: ReadonlyMap<string, SuppliedImage>;
  /** Never empty; the last one is the output. */
  passes: ShaderPass[];
  /** Its picture depends on earlier frames. */
  remembers: boolean;
  /** The parameter that sets how fast this shader's `TIME` runs, so that changing it never jumps. */
  speedParameter?: string;
  /** For auditions: it draws magenta where its loops run more laps than this, and black elsewhere. */
  lapLimit?: number;
}

/** An `audio` or `audioFFT` input: one row of `columns` texels. */
export interface AudioInput {
  name: string;
  part: 'waveform' | 'spectrum';
  columns: number;
}

/** RGBA with straight alpha, bottom row first. It is uploaded again when `version` changes. */
export interface SuppliedImage {
  width: number;
  height: number;
  pixels: Uint8Array;
  version: number;
  /** It repeats past its edges. */
  tiles?: boolean;
}

export type ParameterType = 'float' | 'long' | 'bool' | 'event' | 'point2D' | 'color' | 'text';

export interface ShaderParameter {
  name: string;
  type: ParameterType;
  label: string;
  description?: string;
  /** One number per component: 2 for a point, 4 for a colour (sRGB and alpha, 0 to 1), otherwise 1. */
  default: number[];
  min?: number[];
  max?: number[];
  /** The menu of a `long`. */
  options?: { value: number; label: string }[];
  /** The default of a `text`, which only the engine's own text sources have. It has no components. */
  text?: string;
  format?: 'time-zone' | 'moment';
}

export interface ShaderPass {
  target?: string;
  persistent: boolean;
  float: boolean;
  /** Size expressions over `$WIDTH`, `$HEIGHT` and `$parameter`. */
  width?: string;
  height?: string;
}
