import { isDeepStrictEqual } from 'node:util';
import type { McpStatus } from '../../api/contract/mcp.ts';
import type { Log } from '../../api/monitor/log.ts';
import type { Store } from '../../api/wrapper/store.ts';
import type { McpSettings } from '../../engine/settings/schema.ts';
import type { State } from '../../engine/state.ts';
import { Backoff } from '../../workers/shared/backoff.ts';
import { countRestart } from '../../workers/shared/restarts.ts';

const PAUSE_SECONDS = { first: 0.5, longest: 4 };
const MOST_STOPS = 5;
const STOPS_WINDOW_MS = 2 * 60_000;

/** One run of the server. */
export interface Run {
  pid?: number;
  /** Its URL, once it listens. */
  ready: Promise<string>;
  /** Why it ended. */
  ended: Promise<string>;
  stop(): void;
}

type Launch = (settings: McpSettings) => Run;

export interface SupervisorOptions {
  /** False for --no-mcp. */
  allowed: boolean;
  /** From --mcp-port. It holds until the port in the settings is changed. */
  port?: number;
  log: Pick<Log, 'add'>;
  onWarning(message: string): void;
}

/** Keeps the MCP server running as the settings say. */
export class McpSupervisor {
  status: McpStatus = { state: 'starting' };
  private wanted: { settings: McpSettings; restarts: number } | undefined;
  private launch!: Launch;
  private flagPort: number | undefined;
  private run: Run | undefined;
  private stops: number[] = [];
  private readonly backoff = new Backoff(PAUSE_SECONDS);
  /** Starts and stops take turns, so that a port is free before it is asked for again. */
  private turns = Promise.resolve();

  constructor(private readonly options: SupervisorOptions) {
    this.flagPort = options.port;
  }

  supervise(store: Pick<Store, 'state' | 'on'>, launch: Launch): void {
    this.launch = launch;
    this.follow(store.state);
    store.on('change', ({ state }) => this.follow(state));
  }

  /** Starts afresh if the settings have changed, or a restart was asked for. */
  private follow({ settings: { mcp: settings }, mcpServer: { restarts } }: State): void {
    const before = this.wanted;
    this.wanted = { settings, restarts };
    if (isDeepStrictEqual(before, this.wanted)) return;
    if (before && before.settings.port !== settings.port) this.flagPort = undefined;
    const reason = this.reasonToBeOff(settings);
    const stopped = this.stop();
    this.status = reason ? { state: 'off', reason } : { state: 'starting' };
    const turn = (this.turns = stopped.then(() => {
      if (!reason && this.turns === turn) this.start({ ...settings, port: this.flagPort ?? settings.port });
    }));
  }

  stop(): Promise<void> {
    const { run } = this;
    this.run = undefined;
    this.stops = [];
    this.backoff.cancel();
    run?.stop();
    return (this.turns = this.turns.then(async () => {
      if (!run) return;
      await run.ended;
      this.options.log.add('info', 'mcp_stopped', 'The MCP server has stopped');
    }));
  }

  private reasonToBeOff({ enabled }: McpSettings): string | undefined {
    if (!this.options.allowed) return 'The engine was started with --no-mcp. Start it without that flag.';
    return enabled ? undefined : 'The settings turn it off. Set mcp.enabled with update_settings.';
  }

  private start(settings: McpSettings): void {
    const run = (this.run = this.launch(settings));
    void run.ready.then((url) => {
      if (this.run !== run) return;
      this.status = { state: 'running', url, pid: run.pid };
      this.options.log.add('info', 'mcp_started', `The MCP server is running at ${url}`, { url });
      // Port 0 took a free one, and clients expect the server back there.
      if (settings.port === 0) this.flagPort = settings.port = Number(new URL(url).port);
    });
    void run.ended.then((reason) => this.run === run && this.recover(settings, reason));
  }

  private recover(settings: McpSettings, reason: string): void {
    this.run = undefined;
    const now = performance.now();
    this.stops = [...this.stops.filter((time) => now - time < STOPS_WINDOW_MS), now];
    if (this.stops.length >= MOST_STOPS) {
      this.status = { state: 'failed', reason };
      this.options.onWarning(
        `The MCP server stopped ${MOST_STOPS} times in 2 minutes, and stays off until restart_mcp_server is ` +
          `called or its settings change. ${reason}`,
      );
      return;
    }
    if (this.stops.length === 1) this.backoff.reset();
    const seconds = this.backoff.schedule(() => {
      countRestart('mcp');
      this.start(settings);
    });
    this.status = { state: 'restarting', reason };
    const message = `The MCP server stopped, and starts again in ${seconds} s. ${reason}`;
    this.options.log.add('warning', 'mcp_restarting', message);
  }
}
