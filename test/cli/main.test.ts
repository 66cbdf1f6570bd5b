import { expect, test } from 'vitest';
import { runCli } from '../support/engine.ts';

test('an older Node is named as the cause', async () => {
  const older = "data:text/javascript,Object.defineProperty(process.versions,'node',{value:'24.1.0'})";
  expect(await runCli(['--version'], ['--import', older]).ended).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('needs Node 26 or later'),
  });
});
