import { cpuScenario } from '../comparison.ts';
import { denseWall, FUSED_EFFECTS } from '../workload.ts';

const effects = [...FUSED_EFFECTS, '/effects/blur', '/effects/trails'];

export const multipass = cpuScenario('The wall with blur and trails', denseWall(effects), 1.5);
