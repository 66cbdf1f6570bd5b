/** An ISF file with its header understood. Plain data; `parseShader` makes one. */
export interface Shader {
  /** A hash of `source`. */
  id: string;
  source: string;
  kind: 'source' | 'effect' | 'transition';
  description: string;
  categories: string[];
  parameters: ShaderParameter[];
  /** Names of the image and audio inputs. */
  images: string[];
  /** Never empty; the last one is the output. */
  passes: ShaderPass[];
  /** Its picture depends on earlier frames. */
  remembers: boolean;
  /** The parameter that sets how fast this shader's `TIME` runs, so that changing it never jumps. */
  speedParameter?: string;
}

export type ParameterType = 'float' | 'long' | 'bool' | 'event' | 'point2D' | 'color';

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
}

export interface ShaderPass {
  target?: string;
  persistent: boolean;
  float: boolean;
  /** Size expressions over `$WIDTH`, `$HEIGHT` and `$parameter`. */
  width?: string;
  height?: string;
}
