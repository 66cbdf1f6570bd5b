// Draws one look through the ANGLE that macOS and Windows use, in its Linux build, and prints what came out.
import process from 'node:process';
import { Studio } from '../../../workers/render/backstage/studio.ts';
import { createContext } from '../../../workers/render/gl/context.ts';
import { loadAngle } from '../../../workers/render/gl/libraries.ts';

const gl = createContext({ software: false, libraries: loadAngle('linux/so', 'so') });
const look = JSON.parse(process.argv[2], (key, value) => (key === 'pictures' ? new Map() : value));
const canvas = { width: 6, height: 2 };
const [{ pixels }] = new Studio(gl).drawLook({ look, canvas, width: canvas.width, bpm: 120, moments: [1] });
process.stdout.write(JSON.stringify({ renderer: gl.renderer, pixels: [...pixels] }));
