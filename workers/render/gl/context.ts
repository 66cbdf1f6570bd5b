import koffi from 'koffi';
import { SOFTWARE_MACRO } from '../../../engine/graph/quick-glsl.ts';
import { bindGl, generateName, GL, type GlFunctions } from './bindings.ts';
import { type GlLibraries, loadGlLibraries } from './libraries.ts';

const EGL = {
  SURFACE_TYPE: 0x3033,
  PBUFFER_BIT: 0x0001,
  NONE: 0x3038,
  RENDERABLE_TYPE: 0x3040,
  EXTENSIONS: 0x3055,
  HEIGHT: 0x3056,
  WIDTH: 0x3057,
  CONTEXT_MAJOR_VERSION: 0x3098,
  CONTEXT_MINOR_VERSION: 0x30fb,
  PLATFORM_DEVICE: 0x313f,
  PLATFORM_SURFACELESS: 0x31dd,
  PLATFORM_ANGLE: 0x3202,
  ANGLE_TYPE: 0x3203,
  ANGLE_TYPE_D3D11: 0x3208,
  ANGLE_TYPE_METAL: 0x3489,
  ANGLE_DEVICE_TYPE: 0x3209,
  ANGLE_DEVICE_WARP: 0x320b,
};

/** Where a driver has them, these extensions allow more of the conversions that sloppy shaders make. */
const DESKTOP_VERSION = `#version 330 core
#extension GL_ARB_shading_language_420pack : enable
#extension GL_ARB_gpu_shader5 : enable`;

/** Desktop GLSL comes first: most ISF shaders were written for it, and rely on its looser rules. */
export const DIALECTS = {
  desktop: { api: 0x30a2, renderableBit: 0x08, minor: 3, versionLine: DESKTOP_VERSION },
  embedded: { api: 0x30a0, renderableBit: 0x40, minor: 0, versionLine: '#version 300 es' },
};
type Dialect = (typeof DIALECTS)[keyof typeof DIALECTS];

export const SOFTWARE_RENDERERS = /llvmpipe|softpipe|swiftshader|basic render/i;
const MAX_DEVICES = 16;

export interface Gl extends GlFunctions {
  readonly renderer: string;
  readonly isSoftware: boolean;
  /** What every shader's text begins with. */
  readonly preamble: string;
  readonly maxTextureSize: number;
  /** With llvmpipe, whose contexts of one display share the threads that draw, and so would share a hang. */
  readonly ownDisplay: bigint | undefined;
  /** Gives the context's memory back, which the end of its thread does not. */
  release(): void;
}

export interface ContextOptions {
  software: boolean;
  libraries?: GlLibraries;
  dialects?: Dialect[];
  /** The `ownDisplay` of each context that has hung. */
  stuckDisplays?: bigint[];
}

type Pointer = bigint | null;
type Platform = [platform: number, device: Pointer, attributes: number[] | null];

/** Makes a context current on this thread, with no display: on a GPU if there is one, otherwise in software. */
export function createContext(options: ContextOptions): Gl {
  const {
    software,
    libraries = loadGlLibraries(),
    dialects = Object.values(DIALECTS),
    stuckDisplays = [],
  } = options;
  const egl = bindEgl(libraries);
  const gl = bindGl(libraries);
  for (const [platform, device, attributes] of libraries.isAngle
    ? anglePlatforms(software)
    : egl.platforms(software)) {
    const display = egl.getPlatformDisplay(platform, device, attributes && list(attributes));
    if (!display || stuckDisplays.includes(display) || !egl.initialize(display, null, null)) continue;
    const dialect = dialects.find((candidate) => makeCurrent(egl, display, candidate));
    if (!dialect) continue;
    const renderer = gl.getString(GL.RENDERER);
    const isSoftware = SOFTWARE_RENDERERS.test(renderer);
    if (software && !isSoftware) continue;
    gl.bindVertexArray(generateName(gl.genVertexArrays));
    gl.disable(GL.DITHER);
    const maxTextureSize = new Int32Array(1);
    gl.getIntegerv(GL.MAX_TEXTURE_SIZE, maxTextureSize);
    const ownDisplay = renderer.includes('llvmpipe') ? display : undefined;
    return {
      ...gl,
      ownDisplay,
      release: () => release(egl, display, ownDisplay !== undefined),
      renderer,
      isSoftware,
      preamble: `${dialect.versionLine}\n${isSoftware ? `#define ${SOFTWARE_MACRO}\n` : ''}`,
      maxTextureSize: maxTextureSize[0]!,
    };
  }
  if (stuckDisplays.length > 0)
    throw new Error('It cannot start until one of the frames that hung has ended.');
  throw new Error(
    `EGL offers no ${software ? 'software renderer' : 'renderer'} with OpenGL 3.3 or OpenGL ES 3.0. ` +
      'On Debian or Ubuntu, install one with: sudo apt-get install libegl-mesa0 libgl1-mesa-dri',
  );
}

function makeCurrent(egl: Egl, display: Pointer, dialect: Dialect): boolean {
  const configs = new BigUint64Array(1);
  const wanted = list([EGL.SURFACE_TYPE, EGL.PBUFFER_BIT, EGL.RENDERABLE_TYPE, dialect.renderableBit]);
  if (!egl.bindApi(dialect.api) || !egl.chooseConfig(display, wanted, configs, 1, new Int32Array(1)))
    return false;
  const config = configs[0]!;
  if (!config) return false;
  const version = list([EGL.CONTEXT_MAJOR_VERSION, 3, EGL.CONTEXT_MINOR_VERSION, dialect.minor]);
  const context = egl.createContext(display, config, null, version);
  // Nothing is drawn to this surface, but ANGLE makes no context current without one.
  const surface = context && egl.createPbufferSurface(display, config, list([EGL.WIDTH, 1, EGL.HEIGHT, 1]));
  return Boolean(surface && egl.makeCurrent(display, surface, surface, context));
}

function release(egl: Egl, display: Pointer, withDisplay: boolean): void {
  const context = egl.getCurrentContext();
  egl.makeCurrent(display, null, null, null);
  egl.destroyContext(display, context);
  if (withDisplay) egl.terminate(display);
}

function anglePlatforms(software: boolean): Platform[] {
  const choices = software
    ? [[EGL.ANGLE_TYPE, EGL.ANGLE_TYPE_D3D11, EGL.ANGLE_DEVICE_TYPE, EGL.ANGLE_DEVICE_WARP]]
    : [[EGL.ANGLE_TYPE, EGL.ANGLE_TYPE_METAL]];
  return [...choices, []].map((attributes) => [EGL.PLATFORM_ANGLE, null, attributes]);
}

function list(attributes: number[]): Int32Array {
  return Int32Array.of(...attributes, EGL.NONE);
}

type Egl = ReturnType<typeof bindEgl>;
type Call<Result> = (...parameters: (Pointer | number | string | ArrayBufferView)[]) => Result;

function bindEgl({ egl }: GlLibraries) {
  const core = <Result>(declaration: string) => egl.func(declaration) as Call<Result>;
  const addressOf = core<Pointer>('void *eglGetProcAddress(str)');
  const extension = <Result>(name: string, result: string, parameters: string[]) => {
    const address = addressOf(name);
    return address ? (koffi.decode(address, koffi.proto(result, parameters)) as Call<Result>) : () => null;
  };
  const queryDevices = extension<number>('eglQueryDevicesEXT', 'uint', ['int', 'void*', 'void*']);
  const queryDeviceString = extension<string | null>('eglQueryDeviceStringEXT', 'str', ['void*', 'int']);

  /** GPUs first. Mesa's surfaceless platform stands in where devices cannot be listed. */
  function platforms(software: boolean): Platform[] {
    const found = new BigUint64Array(MAX_DEVICES);
    queryDevices(MAX_DEVICES, found, new Int32Array(1));
    const devices = [...found].filter(Boolean);
    const isSoftware = (device: bigint) =>
      queryDeviceString(device, EGL.EXTENSIONS)?.includes('device_software');
    const ordered = [
      ...devices.filter((device) => !software && !isSoftware(device)),
      ...devices.filter(isSoftware),
    ];
    const plain = [
      ...ordered.map((device): Platform => [EGL.PLATFORM_DEVICE, device, []]),
      [EGL.PLATFORM_SURFACELESS, null, []] as Platform,
    ];
    // Mesa tells no attributes from an empty list of them, which makes a second display of each to fall back on.
    return plain.flatMap((first): Platform[] => [first, [first[0], first[1], null]]);
  }

  return {
    platforms,
    getPlatformDisplay: extension<Pointer>('eglGetPlatformDisplayEXT', 'void*', ['uint', 'void*', 'void*']),
    initialize: core<number>('uint eglInitialize(void*, void*, void*)'),
    bindApi: core<number>('uint eglBindAPI(uint)'),
    chooseConfig: core<number>('uint eglChooseConfig(void*, void*, void*, int, void*)'),
    createContext: core<Pointer>('void *eglCreateContext(void*, void*, void*, void*)'),
    createPbufferSurface: core<Pointer>('void *eglCreatePbufferSurface(void*, void*, void*)'),
    getCurrentContext: core<Pointer>('void *eglGetCurrentContext()'),
    destroyContext: core<number>('uint eglDestroyContext(void*, void*)'),
    terminate: core<number>('uint eglTerminate(void*)'),
    makeCurrent: core<number>('uint eglMakeCurrent(void*, void*, void*, void*)'),
  };
}
