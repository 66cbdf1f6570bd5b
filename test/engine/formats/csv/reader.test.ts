import { describe, expect, test } from 'vitest';
import { guardText, unguardText } from '../../../../engine/formats/csv/spreadsheet-text.ts';
import { readImport } from '../../../../engine/formats/import/read-import.ts';

const read = (...lines) => readImport({ name: 'list.csv', text: lines.join('\n') });
const patchOf = (...lines) => read(...lines).fixtures.map(({ universe, address }) => [universe, address]);
const pointsOf = (...lines) => [...read(...lines).fixtures[0].points];

describe('a patch list as people save it', () => {
  const expected = [
    ['Bühne, links', 'RGB', 2, 17, 1200, [1.5, 2.25, 0]],
    ['Bar "B"', 'RGBW', 3, 1, 8, [-4, 0.5, 0]],
  ];
  const header = 'Name,Type,Universe,Address,Pixels,X,Y';
  const [first, second] = ['"Bühne, links",RGB,2,17,1200,1.5,2.25', '"Bar ""B""",RGBW,3,1,8,-4,0.5'];

  test.each(
    Object.entries({
      clean: [header, first, second],
      'a byte-order mark and mixed line ends': [`\uFEFF${header}\r`, first, `${second}\r`, ''],
      'carriage returns only': [[header, first, second].join('\r')],
      'a title and empty rows': ['Patch; name, date', ',,,', '', header, '', first, ',,,,,,', second],
      'other headings': ['Device,Device Type,U,Channel Start,No. of LEDs,X,Y', first, second],
      'yet others': ['Title,Kind,E1.31 Universe,Starting Address,LED Qty,X,Y', first, second],
      'a row of units': [header, ',,,,,(m),(m)', first, second],
      'a title in brackets': ['[Draft]', header, first, second],
      'a repeated header': [header, first, header, second],
      'spaces around cells': [header, first.replaceAll(/,(?=\S)/g, ', '), ` ${second}`],
      'semicolons and decimal commas': [
        'sep=;',
        'Name;Type;Universe;Address;Pixels;X;Y',
        'Bühne, links;RGB;2;17;1.200;1,5;2,25',
        'Bar "B";RGBW;3,0;1;8;−4;0,5',
      ],
      'tabs, other headings and another order': [
        'Y (m)\tpos_x\tLED COUNT\tdmx address\tFixture Type\tfixture',
        '2.25\t1.5\t1,200\t2/17\tRGB\tBühne, links',
        '.5\t-4\t8\t3.1\tRGBW\tBar "B"',
      ],
    }),
  )('%s', (_name, lines) => {
    const { fixtures, unmapped } = read(...lines);
    expect(fixtures.map((f) => [f.name, f.type.name, f.universe, f.address, f.pixels, f.position])).toEqual(
      expected,
    );
    expect(unmapped).toEqual([]);
  });

  test('lists headings, totals and unknown columns', () => {
    const { fixtures, unmapped } = read(
      'Name,Channel,Address,Pixels,Gel',
      'Truss',
      'A,101,5,2,L201',
      'Total,101,5,2',
    );
    expect(fixtures).toMatchObject([{ name: 'A', address: 5 }]);
    expect(unmapped.map(({ item }) => item)).toEqual(['Column "Channel"', 'Column "Gel"', 'Row 2', 'Row 4']);
  });

  test('reads quoted cells all through a long file, and counts its rows', () => {
    const names = Array.from({ length: 20_000 }, (_, index) => `"${index}",\n${'x'.repeat(index % 7)}.`);
    const rows = names.map((name) => `1,"${name.replaceAll('"', '""')}"\r`);
    expect(read('Address,Name', ...rows).fixtures.map(({ name }) => name)).toEqual(names);
    expect(() => read('Address,Name', ...rows, '1,"open')).toThrow(/^Row 20002: /);
  });

  test('reads each spelling of an address', () => {
    const rows = ['2/17', '2.17', '2:17', '"2,17"', 'U2 / 17', '529', '17.0', '0', '-'].map(
      (text) => `A,${text}`,
    );
    const [pair, none] = [
      [2, 17],
      [undefined, undefined],
    ];
    expect(patchOf('Name,Address', ...rows)).toEqual([
      pair,
      pair,
      pair,
      pair,
      pair,
      [undefined, 529],
      [undefined, 17],
      none,
      none,
    ]);
    expect(patchOf('Universe,Address', '2,529', '2,2.017')).toEqual([pair, pair]);
  });

  test.each([
    [['Name,Address', 'A,17-Feb'], /Row 2, column "Address": "17-Feb" .* date/],
    [['Name,Address', 'A,1.001', 'B,1.01'], /Row 3, column "Address": "1.01" could be 1\/1, or 1\/10 /],
    [['Name,Address', 'A,"1,025"'], /Row 2, column "Address": .* 1\/25 or the absolute address 1025/],
    [['Name,Address', 'A,2/513'], /Row 2, column "Address": .* outside 1 to 512/],
    [['Title', 'Universe,Channel', '1,2/17'], /Row 3, column "Channel": "2\/17" is not in universe 1/],
    [['Name,Universe,Address', 'A,1,1', 'B,,4'], /Row 3, column "Universe": the cell is empty/],
    [['Name,Pixels', 'A,1.000'], /Row 2, column "Pixels": "1.000" could be 1 or 1000/],
    [['Name,Pixels', 'A,0x10'], /Row 2, column "Pixels": "0x10" is not a whole number/],
    [['X;Y', '950;0', '1.200;0'], /Row 3, column "X": "1.200" could be 1.200 or 1200/],
    [['Name,Address,X,Y', 'A,1,0,5,0,5'], /Row 2, column 6/],
    [['Name,Address,Start Channel', 'A,1,2'], /Row 1: columns "Address" \(2\) and "Start Channel" \(3\)/],
    [['Name,Address', '"A,1', 'B,2'], /Row 2: .* quote/],
    [['Name,Address', 'B\uFFFDhne,1'], /Row 2 is not UTF-8/],
    [['0,5,5', '1,6,5', '2,7,5'], /Index, X, Y or X, Y, Z/],
    [['Index,X,Y', '1,0,0', '1,2,2'], /Row 3, column "Index": "1" is also the index of row 2/],
    [['hello', 'world'], /header/],
    [['Name,Address'], /no rows/],
  ])('refuses %j, naming the place', (lines, message) => {
    expect(() => read(...lines)).toThrow(message);
  });
});

describe('a point list', () => {
  test('needs no header, with either decimal mark', () => {
    expect(pointsOf('1.5,2', '3,4')).toEqual([1.5, 2, 0, 3, 4, 0]);
    expect(pointsOf('1,5;2', '3;4')).toEqual([1.5, 2, 0, 3, 4, 0]);
  });

  test('takes the decimal mark from its other numbers', () => {
    expect(pointsOf('X;Y', '1.250;7', '0.5;1')[0]).toBe(1.25);
    expect(pointsOf('X;Y', '1.250;7', '1.000,5;1')).toEqual([1250, 7, 0, 1000.5, 1, 0]);
  });

  test('follows its indices, and keeps the address of a missing LED', () => {
    expect(pointsOf('Index,X,Y', '3,5,6', '1,7,8')).toEqual([7, 8, 0, NaN, NaN, NaN, 5, 6, 0]);
  });

  test('is one fixture per name', () => {
    const { fixtures } = read('Name,X,Y', '__proto__,1,1', 'B,2,2', '__proto__,3,3');
    expect(fixtures.map(({ name, points }) => [name, points.length / 3])).toEqual([
      ['__proto__', 2],
      ['B', 1],
    ]);
  });

  test('is refused before a huge index is allocated', () => {
    expect(() => read('Index,X,Y', '4000000000,1,1')).toThrow(/over 4000000 LEDs/);
  });
});

test('text that a spreadsheet would change is guarded, and comes back', () => {
  for (const text of [
    '=1+1',
    '+A',
    '-A',
    '@A',
    '007',
    '1e3',
    '2/17',
    'March 1',
    '1-Feb',
    'TRUE',
    "'=A",
    "'Ring'",
  ]) {
    expect(guardText(text)).toBe(`'${text}`);
    expect(unguardText(guardText(text))).toBe(text);
  }
  for (const text of ['Marquee 1', '4 bar', 'Left']) expect(guardText(text)).toBe(text);
  expect(unguardText("'Ring'")).toBe("'Ring'");
});
