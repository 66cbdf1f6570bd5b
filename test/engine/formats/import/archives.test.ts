import { expect, test } from 'vitest';
import { parseXml } from '../../../../engine/formats/xml.ts';
import { claiming } from '../../../fuzz/bombs.ts';
import { qxf, readTypes, rgbPresets, zipOf } from '../../../support/fixture-files.ts';

const lamp = (model) => qxf(rgbPresets(), { model });

test('a bad file in a zip is listed with its reason, and the rest are read', () => {
  const { types, unmapped } = readTypes(
    zipOf({
      'acme/a.QXF': lamp('A'),
      'acme/b.qxf': lamp('B').slice(0, 300),
      'acme/c.qxf': `\uFEFF${lamp('C &amp; D').replaceAll('\n', '\r\n')}`,
      'manual.pdf': '%PDF',
      '__MACOSX/acme/._a.qxf': 'junk',
    }),
  );
  expect(types.map(({ name }) => name)).toEqual(['A', 'C & D']);
  expect(unmapped).toEqual([
    { item: 'acme/b.qxf', reason: expect.stringContaining('not valid XML') },
    { item: 'manual.pdf', reason: expect.stringContaining('not a fixture type') },
  ]);
});

test('a file never unpacks past the size that it states, or the limits', () => {
  const bomb = () => zipOf({ 'a.qxf': Buffer.alloc(1_000_000), 'b.qxf': lamp('B') });
  const lying = readTypes(claiming(10, bomb()));
  expect([lying.types.length, lying.unmapped[0].reason]).toEqual([1, expect.stringContaining('damaged')]);
  expect(readTypes(claiming(200 * 2 ** 20, bomb())).unmapped[0].reason).toContain('over 128 MB');
  expect(() => readTypes(bomb().subarray(0, 500))).toThrow(/damaged/);
});

test('XML names are ordinary names, and an error gives its line', () => {
  const { attributes } = parseXml('<a __proto__="x"/>');
  expect([attributes.__proto__, attributes.constructor]).toEqual(['x', undefined]);
  expect(() => parseXml('\n\n<a>\n<b></a>')).toThrow(/line and column 4:/);
});
