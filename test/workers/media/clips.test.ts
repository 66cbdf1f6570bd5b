import { copyFileSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { scanMedia } from '../../../engine/storage/media-files.ts';
import { Studio } from '../../../workers/render/backstage/studio.ts';
import { createContext } from '../../../workers/render/gl/context.ts';
import { distance, ffmpeg, LOSSLESS, makeClip, mediaLook } from '../../support/clips.ts';
import { temporaryFolder } from '../../support/engine.ts';
import { flatShader, rgbAt } from '../../support/looks.ts';

const studio = new Studio(createContext({ software: false }));
const outside = temporaryFolder();
const folder = join(outside, 'library');
mkdirSync(folder);
afterAll(() => rmSync(outside, { recursive: true }));

const inLibrary = (name) => join(folder, name);
const drawLook = (look, { moments = [0], canvas = { width: 32, height: 16 }, bpm = 120 } = {}) =>
  studio.drawLook({ look, canvas, width: canvas.width, bpm, moments });
const draw = async (name, parameters = {}, options = {}) =>
  drawLook(await mediaLook(folder, `/media/${name}`, parameters), options);

const CORNERS = [
  [220, 30, 30],
  [30, 200, 30],
  [30, 30, 220],
  [240, 240, 240],
];
const quarters = (x, y) => CORNERS[(x >> 4) + 2 * (y >> 3)];
const cornersOf = (picture) =>
  [0, 1, 2, 3].map((corner) =>
    rgbAt(picture, (picture.width / 4) * (1 + 2 * (corner & 1)), (picture.height / 4) * (1 + (corner & 2))),
  );

describe('codecs', () => {
  it.each([
    ['h264.mp4', '-c:v libx264 -pix_fmt yuv420p -crf 5'],
    ['hevc.mov', '-c:v libx265 -pix_fmt yuv420p10le -crf 5 -x265-params log-level=none'],
    ['vp9.webm', '-c:v libvpx-vp9 -pix_fmt yuv420p -lossless 1'],
    ['prores.mov', '-c:v prores_ks -pix_fmt yuv422p10le'],
    ['hap-q.mov', '-c:v hap -format hap_q'],
    ['photo.jpg', '-frames:v 1 -q:v 1'],
  ])('%s shows its colours, the right way up', async (name, options) => {
    await makeClip(inLibrary(name), quarters, options);
    const corners = cornersOf((await draw(name))[0]);
    corners.forEach((color, corner) => expect(distance(color, CORNERS[corner])).toBeLessThanOrEqual(6));
  });

  it.each([
    ['alpha.webm', '-c:v libvpx-vp9 -pix_fmt yuva420p -lossless 1'],
    ['4444.mov', '-c:v prores_ks -profile:v 4444 -pix_fmt yuva444p10le'],
    ['hap-alpha.mov', '-c:v hap -format hap_alpha'],
    ['alpha.png', '-frames:v 1'],
  ])('%s lets the layer below through', async (name, options) => {
    await makeClip(
      inLibrary(name),
      (x, y) => [255, 0, 0, [255, 128, 0, 64][(x >> 4) + 2 * (y >> 3)]],
      options,
    );
    const look = await mediaLook(folder, `/media/${name}`);
    const layers = [{ source: { ...look.source, id: 'a', mix: 1 }, effects: [], blend: 'normal' }];
    const [picture] = drawLook({ ...look, source: { shader: flatShader('0, 0, 1, 1'), values: {} }, layers });
    cornersOf(picture).forEach((color, corner) => {
      const alpha = [255, 128, 0, 64][corner];
      expect(distance(color, [alpha, 0, 255 - alpha])).toBeLessThanOrEqual(4);
    });
  });

  it('keeps the colour of transparent pixels out of a smaller picture', async () => {
    const stripes = (x) => (x % 2 ? [255, 0, 0, 255] : [0, 255, 0, 0]);
    await makeClip(inLibrary('stripes.png'), stripes, '-frames:v 1', { width: 128, height: 64, frames: 1 });
    expect(distance(rgbAt((await draw('stripes.png'))[0], 16, 8), [128, 0, 0])).toBeLessThanOrEqual(2);
  });
});

describe('colour', () => {
  const [Y, U, V] = [110, 90, 180];
  function rgbOf(kr, kb, full) {
    const y = full ? Y : ((Y - 16) * 255) / 219;
    const [u, v] = [U, V].map((level) => (level - 128) * (full ? 1 : 255 / 224));
    const [red, blue] = [y + 2 * (1 - kr) * v, y + 2 * (1 - kb) * u];
    return [red, (y - kr * red - kb * blue) / (1 - kr - kb), blue];
  }
  const [BT601, BT709] = [
    [0.299, 0.114],
    [0.2126, 0.0722],
  ];

  it.each([
    ['limited BT.601', '-color_range tv -colorspace smpte170m', 32, rgbOf(...BT601, false)],
    ['limited BT.709', '-color_range tv -colorspace bt709', 32, rgbOf(...BT709, false)],
    ['full BT.601', '-color_range pc -colorspace smpte170m', 32, rgbOf(...BT601, true)],
    ['full BT.709', '-color_range pc -colorspace bt709', 32, rgbOf(...BT709, true)],
    ['untagged SD', '', 32, rgbOf(...BT601, false)],
    ['untagged HD', '', 1280, rgbOf(...BT709, false)],
  ])('%s', async (name, tags, width, expected) => {
    const planes = [Y, Y, Y, Y, U, V].map((level) => Buffer.alloc(width * 4, level));
    const options = `-f rawvideo -pix_fmt yuv420p ${tags} -s ${width}x16 -i pipe:0 -c:v libx264 -qp 0 ${tags}`;
    await ffmpeg([...options.trim().split(/ +/), inLibrary(`${name}.mp4`)], Buffer.concat(planes));
    const [picture] = await draw(`${name}.mp4`, { fit: 'stretch' });
    expect(distance(rgbAt(picture, 16, 8), expected)).toBeLessThan(1.5);
  });
});

describe('placing', () => {
  const upright = { canvas: { width: 16, height: 32 } };
  const turnedClockwise = [2, 0, 3, 1].map((corner) => CORNERS[corner]);

  it("follows a phone's rotation", async () => {
    await makeClip(inLibrary('phone.mp4'), quarters, LOSSLESS);
    // The track header's matrix, 40 bytes after its name and version, for a quarter turn clockwise.
    const bytes = readFileSync(inLibrary('phone.mp4'));
    [0, 1, 0, -1, 0].forEach((value, index) =>
      bytes.writeInt32BE(value * 65536, bytes.indexOf('tkhd') + 44 + index * 4),
    );
    writeFileSync(inLibrary('phone.mp4'), bytes);
    expect(cornersOf((await draw('phone.mp4', {}, upright))[0])).toEqual(turnedClockwise);
  });

  it("follows a photo's orientation", async () => {
    await makeClip(inLibrary('turned.jpg'), quarters, '-frames:v 1 -q:v 1');
    const exif = Buffer.from(
      'ffe100224578696600004d4d002a00000008000101120003000000010006000000000000',
      'hex',
    );
    const bytes = readFileSync(inLibrary('turned.jpg'));
    writeFileSync(inLibrary('turned.jpg'), Buffer.concat([bytes.subarray(0, 2), exif, bytes.subarray(2)]));
    cornersOf((await draw('turned.jpg', {}, upright))[0]).forEach((color, corner) =>
      expect(distance(color, turnedClockwise[corner])).toBeLessThanOrEqual(6),
    );
  });

  it('fits, fills and stretches, pixel for pixel', async () => {
    const colorAt = (x, y) => [x * 8, y * 16, 99];
    await makeClip(inLibrary('ramp.png'), colorAt, '-frames:v 1');
    const at = async (fit, width, height, x, y) =>
      rgbAt((await draw('ramp.png', { fit, crisp: true }, { canvas: { width, height } }))[0], x, y);
    expect(await at('fit', 32, 32, 3, 7)).toEqual([0, 0, 0]);
    expect(await at('fit', 32, 32, 3, 8)).toEqual(colorAt(3, 0));
    expect(await at('fit', 32, 32, 31, 23)).toEqual(colorAt(31, 15));
    expect(await at('fit', 64, 16, 15, 0)).toEqual([0, 0, 0]);
    expect(await at('fill', 16, 16, 0, 15)).toEqual(colorAt(8, 15));
    expect(await at('fill', 32, 8, 5, 0)).toEqual(colorAt(5, 4));
    expect(await at('stretch', 32, 32, 31, 31)).toEqual(colorAt(31, 15));
  });

  it('allows for pixels that are not square', async () => {
    await makeClip(inLibrary('wide.mp4'), quarters, `${LOSSLESS} -vf setsar=2`);
    const [picture] = await draw('wide.mp4', {}, { canvas: { width: 64, height: 16 } });
    expect(rgbAt(picture, 0, 0)).toEqual(CORNERS[0]);
  });
});

describe('time', () => {
  const counter = (_x, _y, frame) => [255, (frame % 16) * 16, (frame >> 4) * 16];
  const numberOf = (picture) => {
    const [red, green, blue] = rgbAt(picture, 1, 1);
    return red > 200 ? Math.round(green / 16) + Math.round(blue / 16) * 16 : 'black';
  };
  const numbers = async (name, parameters, moments, canvas) =>
    (await draw(name, { fit: 'stretch', ...parameters }, { moments, canvas })).map(numberOf);
  const run = (length) => Array.from({ length }, (_, index) => index);

  it.each([
    ['b-frames.mp4', '-c:v libx264 -pix_fmt yuv444p -crf 1 -bf 3', 30000 / 1001],
    ['longer-sound.mkv', `-f lavfi -i sine=d=1 ${LOSSLESS} -c:a aac`, 30000 / 1001],
    ['steady.gif', '-vf split[a][b];[a]palettegen[p];[b][p]paletteuse', 25],
  ])('%s loops with no black or doubled frame', async (name, options, rate) => {
    await makeClip(inLibrary(name), counter, options, { frames: 7, rate: String(rate) });
    const moments = run(23).map((frame) => frame / rate);
    expect(await numbers(name, {}, moments)).toEqual(run(23).map((frame) => frame % 7));
  });

  it('loops and seeks a clip that is too long to keep, and gives the same frames either way', async () => {
    const canvas = { width: 960, height: 540 };
    const options = `-vf scale=960:540:flags=neighbor ${LOSSLESS} -g 10`;
    await makeClip(inLibrary('long.mkv'), counter, options, { frames: 26, rate: '30', width: 2, height: 2 });
    const moments = [24, 25, 26, 27, 51, 52, 53, 26 * 100 + 24, 26 * 100 + 25, 26 * 101].map((n) => n / 30);
    const look = await mediaLook(folder, '/media/long.mkv');
    const pictures = studio.drawLook({ look, canvas, width: 8, bpm: 120, moments });
    expect(pictures.map(numberOf)).toEqual([24, 25, 0, 1, 25, 0, 1, 24, 25, 0]);
  });

  it('holds the frames of a GIF for their own times', async () => {
    const options = '-vf split[a][b];[a]palettegen[p];[b][p]paletteuse -final_delay 50';
    await makeClip(inLibrary('uneven.gif'), counter, options, { frames: 3 });
    expect(await numbers('uneven.gif', {}, [0.05, 0.15, 0.25, 0.65, 0.75])).toEqual([0, 1, 2, 2, 0]);
  });

  it('follows speed and the tempo, and can hold its last frame', async () => {
    await makeClip(inLibrary('count.mp4'), counter, LOSSLESS, { frames: 20 });
    expect(await numbers('count.mp4', { speed: 2 }, [0, 0.25, 1.1])).toEqual([0, 5, 2]);
    expect(await numbers('count.mp4', { loop: false }, [1.85, 2.5, 60])).toEqual([18, 19, 19]);
    const look = await mediaLook(folder, '/media/count.mp4', {}, true);
    expect(drawLook(look, { moments: [1.1], bpm: 60 }).map(numberOf)).toEqual([5]);
  });
});

describe('names and links', () => {
  const secret = join(outside, 'secret.ts');

  it('plays files whose names look like options, protocols or patterns', async () => {
    await makeClip(inLibrary('1.jpg'), () => [0, 0, 255], '-frames:v 1');
    await makeClip(inLibrary('plain.jpg'), () => [255, 255, 255], '-frames:v 1');
    for (const name of ['-i x.jpg', 'concat:1.jpg', '%d.jpg', "a'b; [c],$(d).jpg"]) {
      copyFileSync(inLibrary('plain.jpg'), inLibrary(name));
      expect(rgbAt((await draw(name))[0], 5, 5), name).toEqual([255, 255, 255]);
    }
  });

  it('never follows a playlist', async () => {
    await makeClip(secret, quarters, '-c:v libx264 -pix_fmt yuv420p');
    symlinkSync(secret, inLibrary('hop'));
    const playlists = {
      'hls.mp4': `#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n${secret}\n#EXT-X-ENDLIST\n`,
      'concat.mp4': 'ffconcat version 1.0\nfile hop\n',
    };
    for (const [name, text] of Object.entries(playlists)) {
      writeFileSync(inLibrary(name), text);
      await expect(draw(name)).rejects.toThrow(`/media/${name} cannot play`);
    }
  });

  it('follows a link only within the folder, even one that changes after the scan', async () => {
    await makeClip(inLibrary('real.png'), quarters, '-frames:v 1');
    copyFileSync(inLibrary('real.png'), join(outside, 'private.png'));
    symlinkSync('real.png', inLibrary('inner.png'));
    symlinkSync('../private.png', inLibrary('outer.png'));
    symlinkSync('..', inLibrary('up'));
    const names = (await scanMedia(folder)).map(({ name }) => name);
    expect(names.filter((name) => /inner|outer|private/.test(name))).toEqual(['inner.png']);

    const look = await mediaLook(folder, '/media/inner.png');
    expect(cornersOf(drawLook(look)[0])).toEqual(CORNERS);
    rmSync(inLibrary('inner.png'));
    symlinkSync('../private.png', inLibrary('inner.png'));
    expect(() => drawLook(look)).toThrow('leads outside the library folder');
  });
});
