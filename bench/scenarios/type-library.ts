import AdmZip from 'adm-zip';
import { withLedloom } from '../ledloom/start.ts';
import type { Scenario } from '../scenario.ts';
import { timed } from '../timed.ts';
import { scatteredOverFullHd, universeCount } from '../workload.ts';

const COLORS = ['Red', 'Green', 'Blue', 'White'];

/** A QLC+ bar of 4 to 35 cells, with a macro channel, about as large as the files of a real library. */
function bar(number: number): string {
  const cells = Array.from({ length: 4 + (number % 32) }, (_, cell) => cell);
  const colors = cells.flatMap((cell) => COLORS.map((color) => ({ color, name: `${color} ${cell + 1}` })));
  const macros = Array.from(
    { length: 32 },
    (_, n) => `<Capability Min="${n * 8}" Max="${n * 8 + 7}">Macro ${n}</Capability>`,
  );
  const mode = (name: string, count: number) => {
    const names = [...colors.slice(0, count * 4).map((channel) => channel.name), 'Dimmer', 'Macro'];
    const channels = names.map((channel, index) => `<Channel Number="${index}">${channel}</Channel>`);
    const heads = cells
      .slice(0, count)
      .map((cell) => COLORS.map((_, n) => `<Channel>${cell * 4 + n}</Channel>`));
    return `<Mode Name="${name}">${channels.join('')}${heads.map((head) => `<Head>${head.join('')}</Head>`).join('')}</Mode>`;
  };
  return `<FixtureDefinition><Manufacturer>Maker ${number % 100}</Manufacturer><Model>Bar ${number}</Model>
    <Channel Name="Dimmer" Preset="IntensityMasterDimmer"/>
    <Channel Name="Macro"><Group Byte="0">Colour</Group>${macros.join('')}</Channel>
    ${colors.map(({ color, name }) => `<Channel Name="${name}" Preset="Intensity${color}"/>`).join('')}
    ${mode('Wash', 1)}${mode('Halves', 2)}${mode('Cells', cells.length)}</FixtureDefinition>`;
}

/** Imports a zip of fixture types while a show plays, then works with the library that it leaves. */
export const typeLibrary: Scenario = (session) => {
  const count = session.quick ? 300 : 3000;
  const zip = new AdmZip();
  for (let number = 0; number < count; number++) zip.addFile(`bar-${number}.qxf`, Buffer.from(bar(number)));
  const base64 = zip.toBuffer().toString('base64');

  return withLedloom(
    session,
    scatteredOverFullHd(100_000),
    async ({ player: engine, receiver, workload }) => {
      await engine.play();
      await receiver.call('begin', { universes: universeCount(workload) });
      const before = await engine.counts();
      const imported = await timed(() =>
        engine.call<{ fixtureTypes: unknown[] }>('POST', '/imports', { base64 }),
      );
      const repeated = (await engine.counts()).repeated - before.repeated;
      if (imported.result.fixtureTypes.length !== count)
        throw new Error('Some fixture types were not imported.');
      const search = await timed(() => engine.call('GET', '/fixture-types?search=bar+299'));
      const edit = await timed(() =>
        engine.call('PATCH', '/fixture-types/maker-0%2Fbar-0', { category: 'Bar' }),
      );

      const work = `A zip of ${count} fixture types`;
      const lost = { ledloom: (await receiver.read()).lost };
      const rows = [
        { work: `${work}: importing`, unit: 'ms', ledloom: imported.ms, target: { under: count * 5 }, lost },
        { work: `${work}: repeated`, unit: 'frames', ledloom: repeated, target: { atMost: 2 }, lost },
        { work: `${work}: a search`, unit: 'ms', ledloom: search.ms, target: { under: 100 }, lost },
        { work: `${work}: editing one`, unit: 'ms', ledloom: edit.ms, target: { under: 100 }, lost },
      ];
      return { rows, details: { count, zipBytes: Buffer.byteLength(base64, 'base64') } };
    },
  );
};
