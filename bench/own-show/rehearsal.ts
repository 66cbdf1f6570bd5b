import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Client, createClient, type InputOf, type OperationName } from '../../api/client/client.ts';
import { now } from '../../workers/shared/clock.ts';
import { Engine } from '../ledloom/engine.ts';
import { copyForLoopback } from '../loopback-copy.ts';
import { treeUsage } from '../process-tree.ts';
import { Wire } from '../wire/handle.ts';
import type { Trial } from './result.ts';

const PATIENCE_SECONDS = 120;
/** For the faster programs of a large rig to take over, and for a whole second of timing to begin. */
const WARM_UP_SECONDS = 2;

/** An engine on a copy of a data folder, sending to nothing but its own receiver. */
export class Rehearsal implements AsyncDisposable {
  readonly wire = new Wire();
  private engine: Engine | undefined;
  private client!: Client;

  /** Gives what is wrong with the data folder. */
  async start(data: string, folder: string, software: boolean): Promise<string[]> {
    const { warnings } = await copyForLoopback(data, join(folder, 'data'), ({ protocol }) =>
      this.wire.call('open', { protocol }),
    );
    this.engine = new Engine(folder, [], software ? ['--software'] : []);
    this.client = createClient({ url: await this.engine.address(), timeoutMs: PATIENCE_SECONDS * 1000 });
    await this.call('stop_timeline');
    await this.call('stop_chase');
    await this.call('set_globals', { dimmer: 1, blackout: false, speed: 1 });
    return warnings;
  }

  async call<Name extends OperationName>(name: Name, input?: InputOf<Name>) {
    return (await this.client.call(name, input)).data;
  }

  /** Times whatever is on the wall, once it has settled. */
  async measure(name: string, leds: number, seconds: number): Promise<Trial> {
    // This also cancels a follow-on, which would take the look away.
    await this.call('set_cruise_control', { action: 'stop' });
    const deadline = now() + PATIENCE_SECONDS;
    while ((await this.call('get_preview_image', { width: 1 })).settling) {
      if (now() > deadline) throw new Error(`${name} did not start within ${PATIENCE_SECONDS} s.`);
    }
    await sleep(WARM_UP_SECONDS * 1000);
    const before = { ...treeUsage(this.engine!.pid), time: now() };
    await sleep(seconds * 1000);
    const { cpuMs, residentMb } = treeUsage(this.engine!.pid);
    const corePercent = (cpuMs - before.cpuMs) / (now() - before.time) / 10;

    const { fps, total, buckets } = await this.call('get_frame_timing', { seconds });
    const { renderSeconds: render, outputSeconds: output, jitterSeconds: jitter, sent, repeated } = total;
    // The edge of a second may fall either side of a frame.
    const due = Math.max(sent, Math.floor(buckets.length * fps) - 1, 1);
    const ms = (time = 0) => time * 1000;
    return {
      name,
      leds,
      renderMs: ms(render?.mean),
      renderP99Ms: ms(render?.p99),
      outputMs: ms(output?.mean),
      outputP99Ms: ms(output?.p99),
      jitterP99Ms: ms(jitter?.p99),
      latePercent: (100 * (due - sent + repeated)) / due,
      corePercent,
      residentMb,
    };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.engine?.[Symbol.asyncDispose]();
    await this.wire[Symbol.asyncDispose]();
  }
}
