import { parseShader } from '../../engine/formats/isf/header.ts';
import { showcase } from '../../engine/plan/showcase.ts';
import { messageOf } from '../../engine/refusal.ts';
import { Studio } from '../../workers/render/backstage/studio.ts';
import { createContext } from '../../workers/render/gl/context.ts';

// Draws one picture as the engine would, in a process of its own because a driver may crash or hang.

export type Drawn = { renderer: string; isSoftware: boolean; pixels: number[] } | { fault: string };

const RED_THEN_BLUE = `/*{}*/
void main() { gl_FragColor = isf_FragNormCoord.x < 0.5 ? vec4(1.0, 0.0, 0.0, 1.0) : vec4(0.0, 0.0, 1.0, 1.0); }`;

function draw(): Drawn {
  try {
    const gl = createContext({ software: process.argv.includes('--software') });
    const look = showcase({ shader: parseShader(RED_THEN_BLUE), values: {} });
    const canvas = { width: 2, height: 1 };
    const [picture] = new Studio(gl).drawLook({ look, canvas, width: 2, bpm: 120, moments: [0] });
    return { renderer: gl.renderer, isSoftware: gl.isSoftware, pixels: [...picture!.pixels] };
  } catch (error) {
    return { fault: messageOf(error) };
  }
}

process.send!(draw(), () => process.exit());
