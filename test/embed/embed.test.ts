import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { afterAll, expect, test } from 'vitest';
import { startLedloom } from '../../embed/index.ts';
import { packagePath } from '../../engine/package.ts';
import { isf, rgbAt } from '../support/looks.ts';

const engine = await startLedloom({ port: 0 });
afterAll(() => engine.close());

test('renders the moments that are asked for, and serves the same engine', async () => {
  await engine.call('update_canvas', { width: 4, height: 2 });
  const source = isf('void main() { gl_FragColor = vec4(TIME / 5.0, isf_FragNormCoord.y > 0.5, 0, 1); }');
  const { path } = await engine.call('create_shader', { name: 'clock face', source });
  const frames = await engine.render({ contents: { source: { path } }, seconds: [1, 4] });
  expect(frames.map((frame) => [rgbAt(frame, 0, 0), rgbAt(frame, 3, 1)])).toEqual([
    [
      [51, 255, 0],
      [51, 0, 0],
    ],
    [
      [204, 255, 0],
      [204, 0, 0],
    ],
  ]);
  expect((await (await fetch(`${engine.url}/api/v1/canvas`)).json()).data.width).toBe(4);
});

test('refuses bad input by its name, and everything once it is closed', async () => {
  await expect(engine.render({ cue: 1, seconds: [2, 1] })).rejects.toThrow(
    'seconds: must be in ascending order',
  );
  await expect(engine.render({ cue: 9, seconds: [1] })).rejects.toMatchObject({ code: 'NOT_FOUND' });
  await expect(startLedloom({ folder: 'x' })).rejects.toMatchObject({ code: 'VALIDATION_FAILED' });
  await engine.close();
  await expect(engine.frame()).rejects.toThrow('closed');
});

test('runs in a program that Node is given as text', async () => {
  const program = `
    import { startLedloom } from 'ledloom';
    const engine = await startLedloom();
    await engine.call('update_canvas', { width: 16, height: 8 });
    const { load } = await engine.call('activate_content', { path: '/sources/text' });
    const { width } = await engine.frame();
    await engine.call('get_preview_image', {});
    console.log(load, width);
    await engine.close();`;
  const options = ['--max-old-space-size=1024', '--input-type=module', '-e', program];
  const { stdout } = await promisify(execFile)(process.execPath, options, { cwd: packagePath('.') });
  expect(stdout).toBe('ready 16\n');
}, 60_000);
