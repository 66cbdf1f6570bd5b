import { execFile, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { packagePath } from '../../../engine/package.ts';
import { builtIns, lookOf, rgbAt, sourceShader } from '../../support/looks.ts';

it('draws through ANGLE, textures and feedback included', async ({ skip }) => {
  const present = process.arch === 'x64' && existsSync(packagePath('node_modules/gl/deps/linux/so'));
  skip(
    !present || spawnSync('xvfb-run', ['--help']).status !== 0,
    'it needs Linux on x64, the gl package and Xvfb',
  );
  const { trails, 'hue-rotate': hue } = builtIns('effects');
  const source = sourceShader('void main() { gl_FragColor = vec4(palette(floor(gl_FragCoord.y)), 1.0); }');
  const look = lookOf(source, [trails, { shader: hue, values: { angle: [120] } }], {
    colors: ['#c00', '#00c'],
  });
  const script = packagePath('dist/test/workers/render/angle-run.js');
  const { stdout } = await promisify(execFile)('xvfb-run', [
    '-a',
    process.execPath,
    script,
    JSON.stringify(look),
  ]);
  const { renderer, pixels } = JSON.parse(stdout);
  expect(renderer).toContain('ANGLE');
  expect([0, 1].map((y) => rgbAt({ width: 6, pixels }, 5, y))).toEqual([
    [204, 0, 0],
    [0, 204, 0],
  ]);
});
