import { existsSync, readdirSync } from 'node:fs';
import { machine } from 'node:os';
import { join } from 'node:path';
import { onPath } from './commands.js';

/**
 * @typedef {'apt-get' | 'dnf' | 'pacman' | 'zypper' | 'apk'} Manager
 * @typedef {object} Need
 * @property {string} name
 * @property {() => boolean} present
 * @property {Partial<Record<Manager, string>>} packages A system that has none does without.
 * @property {Partial<Record<Manager, string>>} [before] A command to run before installing them.
 */

const FONTS = '/usr/share/fonts';
const LIBRARY_FOLDERS = [
  ...(process.env.LD_LIBRARY_PATH ?? '').split(':'),
  `/usr/lib/${process.arch === 'arm' ? 'arm-linux-gnueabihf' : `${machine()}-linux-gnu`}`,
  '/usr/lib64',
  '/usr/lib',
  '/usr/local/lib',
].filter(existsSync);

/** @param {string} file */
function hasLibrary(file) {
  return LIBRARY_FOLDERS.some((folder) => existsSync(join(folder, file)));
}

function hasLlvmpipe() {
  // Behind a vendor-neutral libEGL, Mesa is a library of its own. From Mesa 24.2, its drivers are one library.
  const reachable = hasLibrary('libEGL_mesa.so.0') || !hasLibrary('libGLdispatch.so.0');
  const isGallium = (/** @type {string} */ file) => file.startsWith('libgallium-');
  return (
    reachable &&
    (['dri/swrast_dri.so', 'xorg/modules/dri/swrast_dri.so'].some(hasLibrary) ||
      LIBRARY_FOLDERS.some((folder) => readdirSync(folder).some(isGallium)))
  );
}

/** What the engine needs on Linux. @type {Need[]} */
export const ENGINE_NEEDS = [
  {
    name: 'EGL and OpenGL ES',
    present: () => ['libEGL.so.1', 'libGLESv2.so.2'].every(hasLibrary),
    packages: {
      'apt-get': 'libegl1 libgles2',
      dnf: 'libglvnd-egl libglvnd-gles',
      pacman: 'libglvnd',
      zypper: 'libglvnd',
      apk: 'mesa-egl mesa-gles',
    },
  },
  {
    name: "Mesa's software renderer",
    present: hasLlvmpipe,
    packages: {
      'apt-get': 'libegl-mesa0 libgl1-mesa-dri',
      dnf: 'mesa-libEGL mesa-dri-drivers',
      pacman: 'mesa',
      zypper: 'Mesa-libEGL1 Mesa-dri',
      apk: 'mesa-egl mesa-dri-gallium',
    },
  },
];

/** What clips, inputs and text need. The engine runs without them, and the tests do not. @type {Need[]} */
export const MEDIA_NEEDS = [
  {
    name: 'ffmpeg',
    present: () => ['ffmpeg', 'ffprobe'].every(onPath),
    packages: { 'apt-get': 'ffmpeg', dnf: 'ffmpeg-free', pacman: 'ffmpeg', zypper: 'ffmpeg', apk: 'ffmpeg' },
  },
  {
    name: 'the DejaVu fonts',
    present: () =>
      existsSync(FONTS) &&
      readdirSync(FONTS, { recursive: true, encoding: 'utf8' }).some((file) =>
        file.endsWith('DejaVuSans.ttf'),
      ),
    packages: {
      'apt-get': 'fonts-dejavu-core',
      dnf: 'dejavu-sans-fonts',
      pacman: 'ttf-dejavu',
      zypper: 'dejavu-fonts',
      apk: 'font-dejavu',
    },
  },
];

/** What the console's tests and benchmark drive. @type {Need[]} */
export const BROWSER_NEEDS = [
  {
    name: 'Chromium',
    present: () => process.env.CHROMIUM !== undefined || ['chromium', 'chromium-browser'].some(onPath),
    packages: {
      'apt-get': 'chromium',
      dnf: 'chromium',
      pacman: 'chromium',
      zypper: 'chromium',
      apk: 'chromium',
    },
  },
];

/** What the manual's examples call, and so the test that runs them. @type {Need[]} */
export const MANUAL_NEEDS = ['curl', 'jq'].map((name) => ({
  name,
  present: () => onPath(name),
  packages: { 'apt-get': name, dnf: name, pacman: name, zypper: name, apk: name },
}));

/** What the benchmark's baseline needs to build and run `gl`. @type {Need[]} */
export const BENCH_NEEDS = [
  {
    name: 'Xvfb',
    present: () => onPath('Xvfb'),
    packages: {
      'apt-get': 'xvfb',
      dnf: 'xorg-x11-server-Xvfb',
      pacman: 'xorg-server-xvfb',
      zypper: 'xorg-x11-server-Xvfb',
      apk: 'xvfb',
    },
  },
  {
    name: 'OpenGL for X',
    present: () => ['libGL.so.1', 'libXext.so.6', 'libdrm.so.2'].every(hasLibrary),
    packages: {
      'apt-get': 'libgl1 libglx-mesa0 libxext6 libdrm2',
      dnf: 'mesa-libGL libXext libdrm',
      pacman: 'libglvnd libxext libdrm',
      zypper: 'Mesa-libGL1 libXext6 libdrm2',
      apk: 'mesa-gl libxext libdrm',
    },
  },
  {
    name: 'a C++ toolchain',
    present: () => ['g++', 'make', 'python3'].every(onPath),
    packages: {
      'apt-get': 'g++ make python3',
      dnf: 'gcc-c++ make python3',
      pacman: 'gcc make python',
      zypper: 'gcc-c++ make python3',
      apk: 'g++ make python3',
    },
  },
];

/** What the fault run lays its cables with. @type {Need[]} */
export const SOAK_NEEDS = [
  {
    name: 'iproute2',
    present: () => onPath('ip'),
    packages: { 'apt-get': 'iproute2' },
  },
];

/** What the tests use when it is there, and continuous integration must have. @type {Need[]} */
export const CI_NEEDS = [
  {
    name: 'OLA',
    present: () => onPath('olad'),
    packages: { 'apt-get': 'ola' },
    // Debian starts the daemon on the machine's real network, now and at each boot, unless it has no arguments.
    before: { 'apt-get': "sh -c 'echo DAEMON_ARGS= >> /etc/default/ola'" },
  },
  ...SOAK_NEEDS,
  {
    name: "Chromium's headless shell",
    present: () => onPath('chromium-headless-shell'),
    packages: { 'apt-get': 'chromium-headless-shell' },
  },
  {
    name: 'tshark',
    present: () => onPath('tshark'),
    packages: {
      'apt-get': 'tshark',
      dnf: 'wireshark-cli',
      pacman: 'wireshark-cli',
      zypper: 'wireshark',
      apk: 'tshark',
    },
  },
];
