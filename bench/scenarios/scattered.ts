import { cpuScenario } from '../comparison.ts';
import { scatteredOverFullHd } from '../workload.ts';

export const scattered = cpuScenario('100,000 LEDs over 1920 × 1080', scatteredOverFullHd(100_000), 25);
