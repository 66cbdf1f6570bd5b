import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { runCli, startEngine, temporaryFolder, type Engine } from '../support/engine.ts';
import { startReceiver, type Receiver } from '../support/udp-receiver.ts';
import { addWall, showColor } from '../support/wall.ts';

let engine: Engine;
let receiver: Receiver;
beforeEach(async () => void (receiver = await startReceiver()));
afterEach(() => Promise.all([engine.close(), receiver.close()]));

const firstLed = (packet) => [...packet.data.subarray(0, 3)].join();
const restart = async (args = []) => void (engine = await startEngine({ data: engine.data, args }));
const total = async (list) => (await engine.call(list)).page.total;

describe('ledloom serve', () => {
  it('fills only an empty folder with a moving demo', async () => {
    engine = await startEngine({ args: ['--demo', '--software'] });
    const [output] = (await engine.call('list_dmx_outputs')).items;
    expect(output).toMatchObject({ protocol: 'artnet', host: '127.0.0.1' });
    expect((await engine.refusal('undo')).code).toBe('CONFLICT');
    await engine.call('update_dmx_output', { id: output.id, port: receiver.port });

    // 2,048 LEDs at 170 to a universe.
    const lit = await receiver.next((packet) => packet.universe === 12 && packet.data.some(Boolean));
    await receiver.next((packet) => packet.universe === 12 && !packet.data.equals(lit.data));
    expect(Math.max(...receiver.packets.map(({ universe }) => universe))).toBe(12);
    expect(await (await fetch(engine.url)).text()).toContain('<div id="root">');

    await engine.call('delete_cue', { number: 4 });
    await engine.stop();
    await restart(['--demo']);
    expect([await total('list_cues'), await total('list_fixtures')]).toEqual([3, 1]);
  });

  it.each(['SIGINT', 'SIGTERM'])('goes dark on %s, and comes back as it was', async (signal) => {
    engine = await startEngine();
    await addWall(engine, receiver, 'sacn');
    await showColor(engine, '#c80064');
    await engine.call('set_globals', { dimmer: 0.5 });
    const { cid } = await receiver.next((packet) => firstLed(packet) === '100,0,50');

    expect(await engine.stop(signal)).toMatchObject({ code: 0, stderr: '' });
    expect(firstLed(await receiver.first((packet) => packet.terminated))).toBe('0,0,0');

    const stopped = receiver.packets.length;
    await restart();
    expect((await receiver.next((packet) => firstLed(packet) === '100,0,50')).cid).toBe(cid);
    const levels = receiver.packets.slice(stopped).filter((packet) => packet.data.some(Boolean));
    expect(new Set(levels.map(firstLed))).toEqual(new Set(['100,0,50']));
  });

  it('sends no light after a restart in blackout', async () => {
    engine = await startEngine();
    await engine.call('set_globals', { blackout: true });
    await showColor(engine, 'white');
    await addWall(engine, receiver);
    await engine.stop('SIGKILL');
    await restart();
    await engine.picture();
    await receiver.received(receiver.packets.length + 5);
    expect(new Set(receiver.packets.map(firstLed))).toEqual(new Set(['0,0,0']));
    await engine.call('set_globals', { blackout: false });
    await receiver.next((packet) => firstLed(packet) === '255,255,255');
  });

  it('carries on with Cruise Control after a restart', async () => {
    engine = await startEngine();
    await addWall(engine, receiver);
    for (const color of ['red', 'blue']) await showColor(engine, color);
    await engine.call('set_cruise_control', { action: 'start', every: { seconds: 0.3 } });
    await engine.stop();
    await restart();
    for (const led of ['255,0,0', '0,0,255', '255,0,0'])
      await receiver.next((packet) => firstLed(packet) === led);
  });

  it('starts with a rig that was edited into a conflict, and sends once it is corrected', async () => {
    engine = await startEngine();
    await addWall(engine, receiver);
    await showColor(engine, 'red');
    await engine.stop();
    const file = join(engine.data, 'rig.json');
    const rig = JSON.parse(readFileSync(file, 'utf8'));
    rig.fixtures.push({ ...rig.fixtures[0], id: 'twin', name: 'Twin' });
    writeFileSync(file, JSON.stringify(rig));
    await restart();
    expect((await engine.call('get_status')).warnings[0].message).toContain('Twin');
    await engine.call('delete_fixture', { id: 'twin' });
    await receiver.next((packet) => firstLed(packet) === '255,0,0');
  });

  it('reports a damaged file, and refuses a newer one in one line', async () => {
    engine = await startEngine();
    await engine.call('update_canvas', { width: 48 });
    await engine.stop();
    const rig = join(engine.data, 'rig.json');
    writeFileSync(rig, '{"formatV');
    await restart();
    expect((await engine.call('get_canvas')).width).toBe(48);
    expect((await engine.call('get_status')).warnings[0].message).toContain('rig.json is damaged');

    await engine.stop();
    writeFileSync(rig, '{"formatVersion":9}');
    const { code, stderr } = await runCli(['serve', '--data', engine.data, '--port', '0']).ended;
    expect([code, stderr]).toEqual([1, expect.stringMatching(/^ledloom: .*rig.json .*newer.*\n$/)]);
    expect(readFileSync(rig, 'utf8')).toBe('{"formatVersion":9}');
  });

  it('refuses a folder or port that is in use, and a bad flag', async () => {
    engine = await startEngine();
    const serve = (data, port) => runCli(['serve', '--data', data, '--port', port]).ended;
    const other = temporaryFolder();
    expect(await serve(engine.data, '0')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('already using'),
    });
    const { port } = new URL(engine.url);
    expect(await serve(other, port)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(`${port} is in use`),
    });
    expect(await serve(other, 'eighty')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--port'),
    });
    await engine.close();
    engine = await startEngine({ data: other });
  });
});
