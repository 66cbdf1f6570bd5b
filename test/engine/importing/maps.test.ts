import { expect, test } from 'vitest';
import { imported } from './importing.ts';

test('a ledmap puts each LED at the centre of its cell, and keeps the address of one without', () => {
  const result = imported('{"n":"Sign","width":2,"height":2,"map":[3,-1,0,1]}', { output: 'ddp' });
  expect(result.leds()).toEqual(['75,75', '125,75', 'NaN,NaN', '75,25']);
  expect(result.fixtures).toMatchObject([{ name: 'Sign', patch: { output: 'ddp', address: 1 } }]);
  expect(result.unmapped).toEqual([]);
});

test('a map takes the next free channels, and without an output makes none', () => {
  const { rig } = imported('Pixels,Address\n170,1/1', { output: 'sacn' });
  expect(imported('{"map":[1,0]}', { rig, output: 'sacn' }).patches).toEqual(['2/1']);
  const loose = imported('{"map":[1,0]}');
  expect([loose.patches, loose.outputs, loose.leds()]).toEqual([[undefined], [], ['150,50', '50,50']]);
});

test('a ledmap that contradicts itself is refused', () => {
  expect(() => imported('{"width":1,"height":1,"map":[0,1]}')).toThrow(/2 cells/);
  expect(() => imported('{"map":[0,"x"]}')).toThrow(/map.1/);
});

test('a Pixelblaze map keeps its proportions, with y down', () => {
  const map = '// corners\n[[0, 0], [.5, 0], /* last */ [0.5, 0.5],\n]';
  expect(imported(map).leds()).toEqual(['50,0', '150,0', '150,100']);
  expect(imported('[[0,0,9],[3,1,0]]').leds()).toEqual(['25,25', '175,75']);
  expect(() => imported('[[0,0],[1]]')).toThrow(/Point 2/);
  expect(() => imported('[[0,0],[1e300,1]]')).toThrow(/beyond/);
});

test('a Pixelblaze function is not run', () => {
  expect(() => imported('// ring\nfunction (pixelCount) { return [[0, 0]] }')).toThrow(/never runs code/);
});

test('points from 0 to 1 are canvas coordinates, and heights in Z point up', () => {
  expect(imported('x,y\n0.1,0.2\n0.3,0.9').leds()).toEqual(['20,20', '60,90']);
  expect(imported('x,y,z\n0,0,0\n2.5,0.1,2.5').leds()).toEqual(['50,100', '150,0']);
});
