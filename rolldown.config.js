import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { defineConfig } from 'rolldown';

const COMMAND = 'cli/main';
/** Whatever Node is given by path: commands, threads, child processes and preloads. */
const PROGRAMS = [
  COMMAND,
  'cli/doctor/draw-child',
  'cli/mcp/child-main',
  'embed/client',
  'embed/index',
  'workers/audio/worker',
  'workers/media/typesetter',
  'workers/media/worker',
  'workers/offline/child',
  'workers/output/worker',
  'workers/render/backstage/child',
  'workers/render/backstage/second-thread',
  'workers/render/worker',
  'workers/tasks/worker',
  'workers/video/worker',
  'bench/baseline/main',
  'bench/ledloom/block-main-thread',
  'bench/ledloom/meter-main-thread',
  'bench/main',
  'bench/receiver/main',
  'bench/soak/inject/preload',
  'bench/soak/main',
  'bench/soak/preloads/clocks',
  'bench/soak/preloads/gl-objects',
  'bench/soak/row/main',
  'bench/wire/main',
  'gallery/main',
  'reference/main',
  'test/api/controllers/network-run',
  'test/bench/loopback-copy-run',
  'test/cli/log-output-run',
  'test/workers/output/lab-agent',
  'test/workers/output/network-run',
  'test/workers/render/angle-run',
];

/** These come in a hundred files each. Other packages stay outside, where an update reaches them. */
const INLINED = ['zod', 'culori'];
const isInside = (id) => ['.', ...INLINED].some((start) => id.startsWith(start));

const finish = {
  name: 'finish',
  writeBundle() {
    const texts = INLINED.map((name) => `# ${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`)}`);
    writeFileSync('dist/licenses.md', texts.join('\n'));
    // `npm link` does this once, and each build writes the file anew.
    chmodSync(`dist/${COMMAND}.js`, 0o755);
  },
};

// Node takes longer to find and open hundreds of modules than to run them, so each program is bundled.
export default defineConfig(
  PROGRAMS.map((program) => ({
    input: { [program]: `./${program}` },
    platform: 'node',
    external: (id, _importer, isResolved) => !isResolved && !isInside(id),
    plugins: program === COMMAND ? [finish] : [],
    output: { dir: 'dist', chunkFileNames: `${program}/[name].js` },
  })),
);
