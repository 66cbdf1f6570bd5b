/** The parts that are started again when they end by themselves. */
export const RESTARTED_PARTS = [
  'renderer',
  'output',
  'pool',
  'media',
  'audio',
  'video',
  'ffmpeg',
  'backstage',
  'mcp',
] as const;
export type RestartedPart = (typeof RESTARTED_PARTS)[number];
