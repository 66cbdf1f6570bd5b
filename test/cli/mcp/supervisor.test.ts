import { EventEmitter } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { McpSupervisor } from '../../../cli/mcp/supervisor.ts';
import { blankState } from '../../../engine/state.ts';
import { startEngine } from '../../support/engine.ts';
import { connectAgent, eventually, freePort, mcpIn, takePort } from '../../support/mcp.ts';

/** A supervisor on a faked clock, whose every run ends after that many seconds. */
function superviseRunsOf(seconds) {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const starts = [];
  const store = Object.assign(new EventEmitter(), { state: blankState() });
  const supervisor = new McpSupervisor({ allowed: true, log: { add() {} }, onWarning() {} });
  supervisor.supervise(store, () => {
    starts.push(performance.now() / 1000);
    const ended = new Promise((end) => setTimeout(end, seconds * 1000, 'Broken.'));
    return { ready: new Promise(() => {}), ended, stop() {} };
  });
  return { starts, store, supervisor };
}

test('it backs off, gives up after 5 stops in 2 minutes, and retries when asked', async () => {
  const { starts, store, supervisor } = superviseRunsOf(1);
  await vi.advanceTimersByTimeAsync(600_000);
  expect(starts).toEqual([0, 1.5, 3.5, 6.5, 11.5]);
  expect(supervisor.status).toEqual({ state: 'failed', reason: 'Broken.' });
  store.emit('change', { state: { ...store.state, mcpServer: { restarts: 1 } } });
  await vi.advanceTimersByTimeAsync(600_000);
  expect(starts.length).toBe(10);
});

test('stops that are far apart never add up', async () => {
  const { starts } = superviseRunsOf(40);
  await vi.advanceTimersByTimeAsync(600_000);
  expect(starts.length).toBeGreaterThan(10);
});

test('the engine shows why its server is down, and clients carry on after every kind of restart', async () => {
  const taken = await takePort();
  const engine = await startEngine({ args: ['--mcp-port', `${taken.port}`] });
  onTestFinished(() => engine.close());
  expect((await mcpIn(engine, 'restarting')).reason).toBe(`Port ${taken.port} is in use.`);
  await taken.close();
  await engine.call('restart_mcp_server');
  const { url, pid } = await mcpIn(engine);
  const agents = [await connectAgent({ version: 1, url }), await connectAgent({ version: 2, url })];
  const allSee = async (readOnly) => {
    for (const agent of agents) expect((await agent.call('get_status')).readOnly).toBe(readOnly);
  };

  process.kill(pid, 'SIGKILL');
  await eventually(async () => expect((await mcpIn(engine)).pid).not.toBe(pid));
  await allSee(false);

  const change = { mcp: { readOnly: true } };
  expect((await agents[0].refusal('update_settings', change)).code).toBe('FORBIDDEN');
  await engine.call('update_settings', { mcpLive: true });
  // The server answers the call that restarts it.
  const settings = await agents[0].call('update_settings', change);
  expect(settings.mcp).toEqual({ enabled: true, port: 8790, readOnly: true, remote: false });
  await mcpIn(engine);
  await allSee(true);
  for (const agent of agents) await agent.close();

  await engine.call('update_settings', { mcp: { enabled: false } });
  await mcpIn(engine, 'off');
  await eventually(() => expect(fetch(url)).rejects.toThrow());
  expect((await engine.refusal('restart_mcp_server')).hint).toContain('mcp.enabled');

  const port = await freePort();
  await engine.call('update_settings', { mcp: { enabled: true, port } });
  const moved = (await mcpIn(engine)).url;
  expect(moved).toBe(`http://127.0.0.1:${port}/mcp`);
  await engine.stop('SIGKILL');
  expect(engine.output.stdout).toMatch(/running at[^]*has stopped/);
  expect(engine.output.stderr).toMatch(/warning .*starts again.*SIGKILL/);
  await eventually(() => expect(fetch(moved)).rejects.toThrow());
});
