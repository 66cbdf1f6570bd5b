import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { createClient, type InputOf, type OperationName, type OutputOf } from '../../api/client/client.ts';
import { Engine } from '../ledloom/engine.ts';
import { copyForLoopback } from '../loopback-copy.ts';
import { type Seen, Wire } from '../wire/handle.ts';
import { FUSED_EFFECTS, PALETTE, SOURCE } from '../workload.ts';
import type { SoakSession } from './fault.ts';
import { waitFor } from './wait.ts';

const PATIENCE_MS = 60_000;

export interface Launch {
  /** Such as `--import` and a module that injects the fault. */
  nodeOptions?: string[];
  /** With `--mcp-port`, the MCP server is allowed to run. */
  serveOptions?: string[];
}

/** An engine that plays a moving look, and a receiver for all that it sends. */
export class Stage implements AsyncDisposable {
  readonly wire = new Wire();
  readonly data: string;
  /** The latest to be started. */
  engine!: Engine;
  /** Of the stage's own output, whose first universe samples the whole canvas with a gamma of 1. */
  #probePort = 0;
  #oldWarnings: string[] = [];

  private constructor(
    private readonly session: SoakSession,
    private readonly launch: Launch,
  ) {
    this.data = join(session.folder, 'data');
  }

  /** It is watching when this resolves. */
  static async open(session: SoakSession, launch: Launch = {}): Promise<Stage> {
    const stage = new Stage(session, launch);
    try {
      await stage.#setUp();
      return stage;
    } catch (error) {
      await stage[Symbol.asyncDispose]();
      throw error;
    }
  }

  /** Starts another engine on the same folder, once the last has ended. */
  start({ nodeOptions = [], serveOptions = [] } = this.launch): void {
    this.engine = new Engine(this.session.folder, nodeOptions, serveOptions);
  }

  /** Rejects with an `ApiError`. */
  async call<Name extends OperationName>(name: Name, input?: InputOf<Name>): Promise<OutputOf<Name>> {
    const client = createClient({ url: await this.engine.address(), timeoutMs: PATIENCE_MS });
    return (await client.call(name, input)).data;
  }

  /** Forgets what has arrived so far. */
  watch(): Promise<void> {
    return this.wire.call('begin');
  }

  /** Since `watch`: the frames of the stage's own output, and the gaps and losses of all that have sent. */
  async seen(): Promise<Seen> {
    const lines = await this.wire.call('read');
    const probe = lines.get(this.#probePort)!;
    const sending = [...lines.values()].filter((line) => line.packets > 0 || line === probe);
    return {
      ...probe,
      lost: sending.reduce((sum, { lost }) => sum + lost, 0),
      longestGapMs: Math.max(...sending.map(({ longestGapMs }) => longestGapMs)),
    };
  }

  seenWhen(what: string, isEnough: (seen: Seen) => boolean): Promise<Seen> {
    return waitFor(what, async () => {
      const seen = await this.engine.whileAlive(this.seen());
      return isEnough(seen) && seen;
    });
  }

  /** Leaves out those that the data folder brought with it. */
  async newWarnings(): Promise<string[]> {
    const { warnings } = await this.call('get_status');
    return warnings.map(({ message }) => message).filter((message) => !this.#oldWarnings.includes(message));
  }

  async stopSequences(): Promise<void> {
    await this.call('stop_timeline');
    await this.call('stop_chase');
    await this.call('set_cruise_control', { action: 'stop' });
  }

  /** Until no fade or load is pending. */
  async settle(): Promise<void> {
    await waitFor(
      'the look to settle',
      async () => !(await this.call('get_preview_image', { width: 16 })).settling,
    );
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await (this.engine as Engine | undefined)?.[Symbol.asyncDispose]();
    await this.wire[Symbol.asyncDispose]();
  }

  async #setUp(): Promise<void> {
    const { data, folder, quick } = this.session;
    mkdirSync(folder, { recursive: true });
    if (data) await copyForLoopback(data, this.data, ({ protocol }) => this.wire.call('open', { protocol }));
    this.start();
    // The show's own cues would take the look away from the row.
    if (data) await this.stopSequences();
    this.#probePort = await this.wire.call('open', { protocol: 'artnet', keepsFrames: true });
    await this.#addGrid('Soak probe', this.#probePort, 16, 10);
    if (!data && !quick)
      await this.#addGrid('Soak wall', await this.wire.call('open', { protocol: 'artnet' }), 192, 108);
    const palette = await this.call('create_palette', { name: 'Soak', colors: PALETTE });
    const effects = FUSED_EFFECTS.slice(0, 1).map((path) => ({ path }));
    const contents = { source: { path: SOURCE }, palette: palette.id, effects };
    const { number } = await this.call('record_cue', { name: 'Soak', contents });
    await this.call('set_globals', { dimmer: 1, blackout: false, speed: 1 });
    await this.call('go_cue', { number, fadeSeconds: 0 });
    await this.settle();
    this.#oldWarnings = await this.newWarnings();
    await this.watch();
    await this.seenWhen('a moving picture', ({ frames }) => frames.slice(1).some(({ changed }) => changed));
    await this.watch();
  }

  async #addGrid(name: string, port: number, columns: number, rows: number): Promise<void> {
    const output = await this.call('create_dmx_output', {
      name,
      protocol: 'artnet',
      host: '127.0.0.1',
      port,
    });
    const layout = { kind: 'grid', columns, rows } as const;
    const patch = { output: output.id, universe: 0 };
    await this.call('create_fixtures', {
      fixtures: [{ name, type: 'generic/rgb-pixel', layout, gamma: 1, patch }],
    });
  }
}
