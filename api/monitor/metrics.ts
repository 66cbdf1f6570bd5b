import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import { VERSION } from '../../engine/package.ts';
import type { OutputHealth } from '../../engine/rig/output-schema.ts';
import { withoutSecrets } from '../access/secrets.ts';
import type { Api } from '../api.ts';
import { stallOf } from './health.ts';

/** With edges at the periods of 60, 44 and 30 frames a second. */
const FRAME_BUCKETS = [0.0005, 0.001, 0.002, 0.005, 0.01, 0.0167, 0.0227, 0.0333, 0.05, 0.1, 0.25, 1];
const JITTER_BUCKETS = [0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.025, 0.1, 1];

type Sample = [labels: Record<string, string>, value: number];

/** What Prometheus scrapes. All but the histograms are read from where the engine keeps them, at each scrape. */
export function createMetrics(api: Api, openSockets: () => number): Registry {
  const registry = new Registry();
  const registers = [registry];
  const { store, frameHistory, runtime } = api;

  function add(name: string, help: string, read: () => number | Sample[], labelNames: string[] = []): void {
    const options = { name, help, labelNames, registers, collect };
    const metric = name.endsWith('_total') ? new Counter(options) : new Gauge(options);
    function collect(): void {
      const found = read();
      metric.reset();
      if (typeof found === 'number') metric.inc(found);
      else for (const [labels, value] of found) metric.inc(labels, value);
    }
  }

  function addForEachOutput(name: string, help: string, read: (health: OutputHealth) => number): void {
    const samples = () =>
      store.state.rig.outputs.map(({ id, name }): Sample => [
        { id, name: withoutSecrets(name) },
        read(runtime.output.health(id)),
      ]);
    add(`ledloom_output_${name}`, help, samples, ['id', 'name']);
  }

  const fps = () => store.state.rig.canvas.fps;
  const about = { version: VERSION, renderer: api.renderer.name };
  add('ledloom_info', 'The version and the renderer', () => [[about, 1]], Object.keys(about));
  // This one also brings the histograms up to date, so it comes before them.
  add('ledloom_healthy', '1 while the frame loop runs', () => Number(!stallOf(frameHistory, fps())));
  add('ledloom_frame_budget_seconds', 'The time from one frame to the next', () => 1 / fps());
  add('ledloom_frames_rendered_total', 'Frames drawn', () => runtime.frames().rendered);
  add('ledloom_frames_sent_total', 'Frames sent, repeats included', () => runtime.frames().sent);
  add('ledloom_frames_repeated_total', 'Frames sent again', () => runtime.frames().repeated);

  const histogram = (name: string, help: string, buckets: number[]) =>
    new Histogram({ name: `ledloom_frame_${name}_seconds`, help, buckets, registers });
  const histograms = {
    render: histogram('render', 'Drawing a frame and reading it back', FRAME_BUCKETS),
    output: histogram('output', 'Merging, packing and sending a frame', FRAME_BUCKETS),
    jitter: histogram('jitter', 'How long after its deadline the output began on a frame', JITTER_BUCKETS),
  };
  frameHistory.observe = (kind, seconds) => histograms[kind].observe(seconds);

  addForEachOutput('packets_total', 'Packets that the system has taken', (health) => health.packetsSent);
  addForEachOutput('errors_total', 'Failures to connect or to send', (health) => health.errors);
  addForEachOutput('frames_skipped_total', 'Frames left out', (health) => health.framesSkipped);
  addForEachOutput('failing', '1 while it cannot send', (health) => Number(health.state === 'failing'));

  const restarts = () => Object.entries(runtime.restarts()).map(([part, count]): Sample => [{ part }, count]);
  add('ledloom_restarts_total', 'How often each part was started again', restarts, ['part']);
  const calls = () => api.callCounts.list().map(({ count, ...labels }): Sample => [labels, count]);
  add('ledloom_operations_total', 'Calls, by how they came and ended', calls, ['surface', 'result']);
  add('ledloom_websockets', 'Open WebSockets', openSockets);

  const heap = () => process.memoryUsage().heapUsed;
  add('nodejs_heap_size_used_bytes', "The main thread's JavaScript objects", heap);
  add('process_resident_memory_bytes', 'Of all threads, without child processes', () =>
    process.memoryUsage.rss(),
  );
  add('process_cpu_seconds_total', 'Of all threads, without child processes', () => {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1e6;
  });
  add('process_start_time_seconds', 'Since 1970', () => Math.round(performance.timeOrigin / 1000));
  return registry;
}
