import { cpuScenario } from '../comparison.ts';
import { denseWall, FUSED_EFFECTS } from '../workload.ts';

export const dense = cpuScenario('512 × 288 wall', denseWall(FUSED_EFFECTS), 4);
