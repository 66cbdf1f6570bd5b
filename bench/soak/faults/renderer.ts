import { setTimeout as sleep } from 'node:timers/promises';
import { now } from '../../../workers/shared/clock.ts';
import type { Fault } from '../fault.ts';
import { INJECTABLE, injectFault } from '../inject/inject.ts';
import { movingAgain, restartAfter } from '../inject/recovery.ts';
import { addLargeGrid, treacherousShader, WORST } from '../inject/treacherous.ts';
import { Stage } from '../stage.ts';
import { waitFor } from '../wait.ts';

/** A frame that was ready when the renderer died may still go out. */
const LAST_FRAME_SECONDS = 0.05;
/** Longer than the back-off takes to forget a fault. */
const REST_MS = 1500;

/** On the receiver's clock. */
async function lastDetection(stage: Stage): Promise<number> {
  const { warnings } = await stage.call('get_status');
  const { time } = warnings.findLast(({ message }) => message.startsWith('The renderer'))!;
  return now() - (Date.now() - Date.parse(time)) / 1000;
}

export const renderer: Fault = {
  title: 'The render worker dies or hangs',
  async run(session, findings) {
    await using stage = await Stage.open(session, { nodeOptions: INJECTABLE, serveOptions: ['--software'] });
    const { pid } = stage.engine;

    async function recover(what: string, inject: () => Promise<unknown>): Promise<void> {
      await stage.watch();
      await restartAfter(stage, 'renderer', inject);
      const detected = await lastDetection(stage);
      const seconds = (await movingAgain(stage, detected + LAST_FRAME_SECONDS)) - detected;
      const seen = await stage.seen();
      findings.saw(seen);
      findings.figure(`Moving again after ${what}, from its detection`, seconds * 1000, 'ms');
      findings.checkTiming('It moves again within 1 s of detection', seconds < 1);
      findings.check('No frame is dark', !seen.frames.some(({ dark }) => dark));
    }

    await recover('a crash', () => injectFault(pid, 'crash', 'render'));
    if (!session.quick) {
      await sleep(REST_MS);
      await recover('a kill', () => injectFault(pid, 'kill', 'render'));
      await sleep(REST_MS);
    }
    await recover('a hang', async () => {
      await injectFault(pid, 'hang', 'render');
      await sleep(100);
      await stage.call('set_globals', { blackout: true });
      await stage.seenWhen('the blackout', ({ frames }) => frames.at(-1)?.dark === true);
      await stage.call('set_globals', { blackout: false });
      findings.saw(await stage.seenWhen('its end', ({ frames }) => frames.at(-1)?.dark === false));
      await stage.watch();
    });
    findings.check(
      'The look is not blamed for these',
      (await stage.call('get_status')).setAside.length === 0,
    );

    if (!session.quick) {
      const source = treacherousShader('1.0, 1.0, 0.0');
      const { path } = await stage.call('create_shader', { name: 'soak-hang', source });
      await addLargeGrid(stage);
      await stage.settle();
      await recover('a look is set aside', async () => {
        await stage.call('activate_content', { path, parameters: WORST, fadeSeconds: 0 });
        const named = async () =>
          (await stage.call('get_status')).setAside.some(({ look }) => look.includes(path));
        await waitFor('the look to be set aside and named', named, 90);
      });
    }
    findings.check('Sequence numbers run on', findings.lost.packets === 0);
  },
};
