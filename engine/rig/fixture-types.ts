import { EXTRACT_WHITE } from './led-table.ts';
import type { FixtureTypeId } from './schema.ts';

interface FixtureType {
  channelsPerPixel: number;
  ledFlags: number;
}

export const FIXTURE_TYPES: Record<FixtureTypeId, FixtureType> = {
  'generic/rgb-pixel': { channelsPerPixel: 3, ledFlags: 0 },
  'generic/rgbw-pixel': { channelsPerPixel: 4, ledFlags: EXTRACT_WHITE },
};
