import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import koffi from 'koffi';
import { messageOf } from '../../../engine/refusal.ts';

type Library = ReturnType<typeof koffi.load>;

export interface GlLibraries {
  egl: Library;
  gles: Library;
  isAngle: boolean;
}

const ANGLE_FILES: Partial<Record<NodeJS.Platform, [folder: string, ending: string]>> = {
  darwin: ['darwin/dylib', 'dylib'],
  win32: ['windows/dll', 'dll'],
};

let loaded: GlLibraries | undefined;

/** The system's EGL on Linux; the ANGLE that the `gl` package ships on macOS and Windows. */
export function loadGlLibraries(): GlLibraries {
  const angle = ANGLE_FILES[process.platform];
  try {
    return (loaded ??= angle ? loadAngle(...angle) : loadSystem());
  } catch (error) {
    const remedy = angle
      ? 'Install the optional package with: npm install gl@9.0.0-rc.10'
      : 'On Debian or Ubuntu, install it with: sudo apt-get install libegl1 libgles2 libegl-mesa0 libgl1-mesa-dri';
    throw new Error(`OpenGL could not be loaded (${messageOf(error)}). ${remedy}`, { cause: error });
  }
}

function loadSystem(): GlLibraries {
  return { egl: koffi.load('libEGL.so.1'), gles: koffi.load('libGLESv2.so.2'), isAngle: false };
}

export function loadAngle(folder: string, ending: string): GlLibraries {
  const root = join(dirname(createRequire(import.meta.url).resolve('gl/package.json')), 'deps', folder);
  const gles = koffi.load(join(root, `libGLESv2.${ending}`));
  return { egl: koffi.load(join(root, `libEGL.${ending}`)), gles, isAngle: true };
}
