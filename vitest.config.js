import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Engines run in real time, so a loaded machine needs room before a test counts as hung.
  test: { include: ['test/**/*.test.ts'], testTimeout: 60_000, hookTimeout: 60_000, maxWorkers: 2 },
});
