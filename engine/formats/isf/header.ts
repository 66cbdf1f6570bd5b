import { createHash } from 'node:crypto';
import { audioInputOf, silentImage } from '../../audio/images.ts';
import { misfits } from '../../content/parameters.ts';
import { adapt } from './dialects.ts';
import { toParameter } from './parameters.ts';
import { checkHeader, findHeader, type Header } from './read-header.ts';
import { shaderRejected } from './rejection.ts';
import type { Shader, ShaderPass, SuppliedImage } from './shader.ts';
import { standInFor } from './stand-ins.ts';

/** The images that a look or a fade fills. */
const CONNECTED = { source: [], effect: ['inputImage'], transition: ['startImage', 'endImage'] };

/**
 * Reads a shader file: ISF, Shadertoy, GLSL Sandbox or gl-transitions. `vertex` is the text of its `.vs` file.
 * Refuses with `SHADER_REJECTED`; the GLSL itself is checked by an audition.
 */
export function parseShader(source: string, vertex?: string): Shader {
  const { header: given, hostImages, ...adaptation } = adapt(source, findHeader(source));
  const header = checkHeader(given);
  const inputs = [...new Map(header.INPUTS.map((input) => [input.NAME, input])).values()];
  const parameters = inputs.flatMap(toParameter);
  const speedParameter = header.SPEED_INPUT;
  if (speedParameter && !parameters.some(({ name, type }) => name === speedParameter && type === 'float')) {
    throw shaderRejected(`SPEED_INPUT names "${speedParameter}", which is not a float input.`);
  }
  const passes = passesOf(header);
  const audioInputs = inputs.flatMap(audioInputOf);
  const imports = header.IMPORTED.map(({ NAME, PATH }) => ({ name: NAME, paths: PATH }));
  const declared = [...inputs.filter((input) => toParameter(input).length === 0), ...header.IMPORTED];
  const images = new Set([...declared.map(({ NAME }) => NAME), ...hostImages]);
  for (const { target } of passes) images.delete(target ?? '');
  const kind = kindOf(images);
  const connected: string[] = CONNECTED[kind];
  const unconnected = [...images].filter((name) => !connected.includes(name));
  const typeOf = (name: string) => inputs.find(({ NAME }) => NAME === name)?.TYPE;
  const inputCopies = unconnected.filter((name) => kind === 'effect' && typeOf(name) === 'image');
  const pictures = unconnected
    .filter((name) => !inputCopies.includes(name))
    .map((name) => {
      const audio = audioInputs.find((input) => input.name === name);
      return [name, audio ? silentImage(audio) : standInFor(name)] as const;
    });
  const shader: Shader = {
    id: hashOf(source, vertex ?? ''),
    source,
    vertex,
    ...adaptation,
    kind,
    description: header.DESCRIPTION,
    credit: header.CREDIT,
    categories: header.CATEGORIES,
    parameters,
    presets: header.PRESETS,
    images: [...images],
    inputCopies,
    audioInputs,
    imports,
    pictures: new Map(pictures),
    passes,
    remembers: passes.some((pass) => pass.persistent) || /\b(FRAMEINDEX|TIMEDELTA|iFrame)\b/.test(source),
    speedParameter,
  };
  checkPresets(shader);
  return shader;
}

function checkPresets(shader: Shader): void {
  for (const preset of shader.presets) {
    const [misfit] = misfits(shader, preset.parameters);
    if (misfit) throw shaderRejected(`In the preset "${preset.name}", ${misfit.name} ${misfit.message}.`);
  }
}

/** The shader with the pictures of its `imports`, by name. */
export function withPictures(shader: Shader, pictures: ReadonlyMap<string, SuppliedImage>): Shader {
  if (pictures.size === 0) return shader;
  const id = hashOf(shader.id, ...[...pictures.values()].map(({ pixels }) => pixels));
  return { ...shader, id, pictures: new Map([...shader.pictures, ...pictures]) };
}

function hashOf(...parts: (string | Uint8Array)[]): string {
  return parts
    .reduce((hash, part) => hash.update(part), createHash('sha256'))
    .digest('hex')
    .slice(0, 16);
}

function passesOf({ PASSES, PERSISTENT_BUFFERS }: Header): ShaderPass[] {
  const passes = PASSES.map((pass) => {
    const older = PERSISTENT_BUFFERS.find(({ NAME }) => NAME === pass.TARGET);
    return {
      target: pass.TARGET === '' ? undefined : pass.TARGET,
      persistent: pass.PERSISTENT || older !== undefined,
      float: pass.FLOAT || older?.FLOAT === true,
      width: pass.WIDTH ?? older?.WIDTH,
      height: pass.HEIGHT ?? older?.HEIGHT,
    };
  });
  return passes.length > 0 ? passes : [{ persistent: false, float: false }];
}

function kindOf(images: Set<string>): Shader['kind'] {
  if (images.has('startImage') && images.has('endImage')) return 'transition';
  return images.has('inputImage') ? 'effect' : 'source';
}
