import { Packet } from 'sacn';
import { describe, expect, it } from 'vitest';
import { pollPacket, readReply } from '../../../engine/formats/packets/artnet-poll.ts';
import { freePort, openBooth, openSocket, until } from './booth.ts';
import { artDmx } from './packets.ts';

async function setUp(settings = {}) {
  const [booth, port, socket] = [await openBooth(), await freePort(), await openSocket()];
  await booth.call('update_settings', { dmxInput: { enabled: true, port, ...settings } });
  const status = () => booth.controllers.status().dmxInput;
  async function send(packet, from = socket) {
    const wanted = status().received + 1;
    await from.send(packet, port);
    await until(() => expect(status().received).toBe(wanted));
    await booth.idle();
    return booth.live();
  }
  async function wait(seconds) {
    booth.time += seconds;
    booth.controllers['dmx'].running.tick();
    await booth.idle();
    return booth.live();
  }
  return Object.assign(booth, { port, socket, status, send, wait });
}

function sacn(cid, sequence, dimmer, { priority = 100, options = 0, startCode = 0 } = {}) {
  const { buffer } = new Packet({ universe: 1, sequence, priority, payload: {}, cid: Buffer.alloc(16, cid) });
  buffer[112] = options;
  buffer.set([startCode, dimmer, dimmer], 125);
  return buffer;
}

describe("a desk's channels", () => {
  it('set dimmer, cue, speed, hue and palette, each when it changes', async () => {
    const { send, call, calls } = await setUp({ universe: 0x123, address: 11 });
    const desk = (...channels) => send(artDmx(0x123, [...Array(10).fill(9), ...channels]));
    expect(await desk(0x33, 0x33, 2, 5, 255, 64, 0)).toMatchObject({
      cue: { number: 205 },
      globals: { dimmer: 0.2, speed: 4, hue: 90 },
      palette: { id: 'ice' },
    });
    await call('set_globals', { dimmer: 0.7 });
    calls.length = 0;
    expect((await desk(0x33, 0x33, 2, 5, 255, 64, 0)).globals.dimmer).toBe(0.7);
    expect(calls).toEqual([]);

    const colors = [255, 0, 0, 0, 128, 0, 0, 0, 255];
    expect(await desk(0, 0, 0, 0, 1, 64, 253, ...colors)).toMatchObject({
      cue: { number: 205 },
      globals: { dimmer: 0, speed: 0 },
      palette: { colors: ['#ff0000', '#008000'] },
    });
    expect(await desk(0, 0, 0, 3, 128, 64, 253, ...colors)).toMatchObject({
      cue: { number: 3 },
      globals: { speed: 1, hue: 90 },
      palette: { colors: ['#ff0000', '#008000'] },
    });
    expect((await desk(0, 0, 0, 3, 0, 0, 252, ...colors)).palette.colors).toEqual(['#ff0000', '#ff0000']);
    expect((await desk(0, 0, 0, 3, 0, 0, 2)).palette.id).toBe((await call('list_palettes')).items[1].id);
    expect(await desk(0, 0, 0, 3)).toMatchObject({ globals: { hue: 0 }, palette: { id: 'ice' } });
  });

  it.each([
    ['hold', { dimmer: 0.2, speed: 4 }],
    ['dark', { dimmer: 0, speed: 4 }],
    ['release', { dimmer: 1, speed: 1 }],
  ])('%s when it goes silent, and count again when it returns', async (onSilence, globals) => {
    const { send, wait, status, call, calls } = await setUp({ onSilence });
    await call('go_cue', { number: 1 });
    const packet = artDmx(1, [0x33, 0x33, 0, 1, 255, 0]);
    await send(packet);
    expect((await wait(4.5)).globals.dimmer).toBe(0.2);
    expect(status().desk).toBe('127.0.0.1');
    expect((await wait(1)).globals).toMatchObject(globals);
    expect(status().desk).toBeNull();
    expect((await send(packet)).globals).toMatchObject({ dimmer: 0.2, speed: 4 });
    expect(calls.map(([name]) => name)).not.toContain('go_cue');
  });
});

describe('Art-Net input', () => {
  it('passes over other universes, counts malformed packets, and gives time code', async () => {
    const { send, socket, port, status, codes, calls } = await setUp();
    for (const packet of [artDmx(2, [0, 0]), artDmx(1, [0, 0, 0, 0]).subarray(0, 20), Buffer.from('Art')])
      await socket.send(packet, port);
    await send(Buffer.from('4172742d4e657400' + '0097000e0000' + '0c0201' + '0000', 'hex'));
    expect(codes).toEqual([{ seconds: 62.5, fps: 24, source: 'artnet', time: 100 }]);
    expect([status().malformed, calls]).toEqual([2, []]);
  });

  it('answers a poll as a node that takes its universe', async () => {
    const { port } = await setUp({ universe: 0x123 });
    const poller = await openSocket('127.0.0.2', port);
    await poller.send(pollPacket(), port);
    await until(() => expect(poller.packets).toHaveLength(1));
    expect(readReply(poller.packets[0])).toMatchObject({ outputUniverses: [0x123], inputUniverses: [] });
  });

  it("shares its port, but never takes a visualiser's packets", async () => {
    const [{ call, controllers }, visualiser] = [await openBooth(), await openSocket('127.0.0.1', 0, true)];
    const { port } = visualiser;
    await call('update_settings', { dmxInput: { enabled: true, port } });
    expect(controllers.status().dmxInput.state).toBe('listening');
    await call('create_dmx_output', { name: 'View', protocol: 'artnet', host: 'localhost', port });
    expect(controllers.status().dmxInput.problem).toMatch(/in use/);
  });
});

describe('sACN input', () => {
  it('follows priority, order and the end of a stream', async () => {
    const { send, wait, socket, port, call } = await setUp({ protocol: 'sacn', onSilence: 'dark' });
    const after = async (...args) => Math.round((await send(sacn(...args))).globals.dimmer * 255);
    expect(await after(1, 255, 10)).toBe(10);
    expect(await after(1, 250, 11)).toBe(10);
    expect(await after(1, 0, 12)).toBe(12);
    expect(await after(2, 1, 20)).toBe(12);
    expect(await after(2, 2, 21, { priority: 101 })).toBe(21);
    await socket.send(sacn(2, 3, 22, { priority: 101, options: 0x80 }), port);
    await socket.send(sacn(2, 4, 23, { priority: 101, startCode: 0xdd }), port);
    expect(await after(1, 1, 13)).toBe(21);
    expect(await after(2, 5, 24, { priority: 101, options: 0x40 })).toBe(13);
    expect((await wait(2.6)).globals.dimmer).toBe(0);
    await expect(call('update_settings', { dmxInput: { universe: 0 } })).rejects.toThrow(
      'sACN has 1 to 63999',
    );
  });
});
