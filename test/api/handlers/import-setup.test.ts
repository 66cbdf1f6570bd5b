import { expect, onTestFinished, test } from 'vitest';
import { startEngine } from '../../support/engine.ts';
import { startReceiver } from '../../support/udp-receiver.ts';

test('a patch list is tried, imported, sent once asked to, exported and undone', async () => {
  const [engine, receiver] = await Promise.all([startEngine(), startReceiver()]);
  onTestFinished(async () => void (await Promise.all([engine.close(), receiver.close()])));
  const host = `127.0.0.1:${receiver.port}`;
  const text = `Name;Type;Channels;Address;Host\n=Spot;Mystery;2;2/1;${host}\nBar;GRB;6;2,3;${host}`;

  const { id } = await engine.call('create_palette', { name: 'Red', colors: ['red', 'red'] });
  await engine.call('activate_palette', { id, fadeSeconds: 0 });
  await engine.call('activate_content', { path: '/sources/solid' });

  const tried = await engine.call('import_file', { text }, { dryRun: true });
  expect(tried.outputs).toMatchObject([{ hostInFile: '127.0.0.1' }]);
  expect(tried.outputs[0].host).toBeUndefined();
  expect((await engine.call('list_fixtures')).items).toEqual([]);

  const { fixtures } = await engine.call('import_file', { text, useHosts: true });
  expect(fixtures).toEqual((await engine.call('list_fixtures')).items);
  const { universe, data } = await receiver.next((packet) => packet.data.includes(255));
  expect([universe, ...data.subarray(0, 8)]).toEqual([2, 0, 0, 0, 255, 0, 0, 255, 0]);

  expect((await engine.call('export_patch_sheet')).text).toContain("\r\n'=Spot,placeholder/mystery-2ch,");
  await engine.call('undo');
  expect((await engine.call('list_dmx_outputs')).items).toEqual([]);
}, 60_000);
