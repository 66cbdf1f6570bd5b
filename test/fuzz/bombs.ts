import { crc32, deflateSync } from 'node:zlib';
import { zipOf } from '../support/fixture-files.ts';

/** A black PNG of one bit a pixel, which is whole and yet tiny. */
export function pngBomb(side: number) {
  const chunk = (type, data) => {
    const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
    bytes.writeUInt32BE(data.length);
    bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
    return bytes;
  };
  const header = Buffer.from('00000000000000000100000000', 'hex');
  for (const offset of [0, 4]) header.writeUInt32BE(side, offset);
  const rows = deflateSync(Buffer.alloc(side * (1 + Math.ceil(side / 8))), { level: 1 });
  const chunks = [chunk('IHDR', header), chunk('IDAT', rows), chunk('IEND', Buffer.alloc(0))];
  return Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), ...chunks]);
}

/** An archive whose directory states this unpacked size for its first file. */
export function claiming(size: number, zip = zipOf({ 'description.xml': '<GDTF/>' })) {
  zip.writeUInt32LE(size, zip.indexOf('PK\x01\x02') + 24);
  return zip;
}

/** A shader in which each macro names the one before twice. */
export function macroBomb(levels: number) {
  const macros = Array.from(
    { length: levels },
    (_, level) => `#define M${level + 1} (M${level} + M${level})`,
  );
  return `/*{}*/\n#define M0 1.0\n${macros.join('\n')}\nvoid main() { gl_FragColor = vec4(M${levels}); }`;
}
