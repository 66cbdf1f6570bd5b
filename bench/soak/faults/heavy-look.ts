import { setTimeout as sleep } from 'node:timers/promises';
import type { Fault } from '../fault.ts';
import { addLargeGrid, treacherousShader } from '../inject/treacherous.ts';
import { Stage } from '../stage.ts';
import { waitFor } from '../wait.ts';

export const heavyLook: Fault = {
  title: 'A look too heavy for the machine',
  async run(session, findings) {
    await using stage = await Stage.open(session, { serveOptions: ['--software'] });
    const source = treacherousShader('1.0, 1.0, fract(TIME)');
    const { path } = await stage.call('create_shader', { name: 'soak-heavy', source });
    await addLargeGrid(stage);
    const { fps } = await stage.call('get_canvas');
    let b = 0.0005;
    await stage.call('activate_content', { path, parameters: { a: 0.5, b }, fadeSeconds: 0 });
    await stage.settle();
    await stage.watch();

    const slow = await waitFor('the status to say that the look is slow', async () => {
      const status = await stage.call('get_status');
      if (status.slow?.part === 'look') return status.slow;
      // A faster machine needs more of it.
      const { renderSeconds } = (await stage.call('get_frame_timing', { seconds: 1 })).total;
      if (renderSeconds && renderSeconds.max < 2 / fps)
        await stage.call('update_source', { parameters: { b: (b *= 1.2) } });
      await sleep(250);
      return false;
    });
    if (!session.quick) await sleep(10_000);
    const seen = await stage.seen();
    const rate = (seen.frames.length - 1) / (seen.frames.at(-1)!.time - seen.frames[0]!.time);
    findings.saw(seen);
    findings.figure('Frame time in the status', slow.frameSeconds * 1000, 'ms');
    findings.figure('Rate on the wire', rate, 'Hz');
    findings.check('The status names the look', slow.look.includes(path) && slow.message.includes(path));
    findings.check('It is not taken for a hang', (await stage.call('get_status')).restarts.renderer === 0);
    findings.check('Sequence numbers run on', seen.lost === 0);
    findings.checkTiming('The wire rate holds within 1%', Math.abs(rate / fps - 1) < 0.01);
  },
};
