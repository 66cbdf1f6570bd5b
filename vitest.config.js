import { defineConfig } from 'vitest/config';

const ALL = ['test/**/*.test.ts'];
/** These hold GL contexts, of which a thread has one at a time, or replace modules. */
const APART = ['test/{shaders,workers}/**/*.test.ts', 'test/engine/storage/storage.test.ts'];

// Engines run in real time, so a loaded machine needs room before a test counts as hung.
const patient = { testTimeout: 60_000, hookTimeout: 60_000 };

// llvmpipe's optimiser would take a tenth of the run. The tests that are apart, which judge the pixels, keep it.
const env = { GALLIVM_PERF: 'nopt' };

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      // Loading the source again for each file would take a fifth of the run.
      { test: { name: 'together', include: ALL, exclude: APART, isolate: false, env, ...patient } },
      { test: { name: 'apart', include: APART, ...patient } },
    ],
  },
});
