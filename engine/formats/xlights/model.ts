import type { Unmapped } from '../import/schema.ts';
import type { ReadFixture, ReadType } from '../setups/setup.ts';
import type { XmlElement } from '../xml.ts';
import { kindOf, sizesOf } from './attributes.ts';
import type { Span } from './channels.ts';
import { inBox } from './placement.ts';
import { shapeOf, type Shape } from './shapes.ts';

export interface Part extends Span {
  fixture: ReadFixture;
}

/** A model is one fixture, or one per string where each has its own start channel. `claim` counts its LEDs. */
export function partsOf(model: XmlElement, claim: (leds: number) => void, unmapped: Unmapped[]): Part[] {
  const { name = 'Model', StartChannel: start = '', StringType = 'RGB Nodes', Advanced } = model.attributes;
  const kind = kindOf(model);
  const [strings] = sizesOf(model);
  const [x, y, z] = inBox(model)([0, 0, 0]);
  const position: ReadFixture['position'] = [x, -y, -z];
  if (/^(dmx|channel ?block)/i.test(kind)) {
    const fixture = { name, type: { name: `xLights ${kind}`, footprint: strings || 1 }, position };
    return [{ fixture, start, channels: strings }];
  }
  const colors = colorsOf(StringType);
  const isCustom = /^custom/i.test(kind);
  const whole = shapeOf(model);
  // A string of ordinary lights is one node, however many bulbs it has.
  const shape =
    StringType.includes('Node') || isCustom
      ? whole
      : perString(whole, /^(window|image)/i.test(kind) ? 1 : strings);
  if (!colors || shape.count === 0 || /^label/i.test(kind)) {
    unmapped.push({
      item: name,
      reason: colors ? 'It has no lights.' : `Its string type, ${StringType}, is not read.`,
    });
    return [];
  }
  claim(shape.count);
  if (!shape.at) {
    const reason = `The shape of this ${kind} model is not read. It keeps its channels, with its nodes in a row.`;
    unmapped.push({ item: name, reason });
  }

  const isSplit = Advanced === '1' && strings > 1 && !isCustom && shape.count % strings === 0;
  const pixels = isSplit ? shape.count / strings : shape.count;
  return Array.from({ length: isSplit ? strings : 1 }, (_, string) => {
    const place = shape.at ? { points: pointsOf(shape.at, string * pixels, pixels) } : { pixels, position };
    return {
      fixture: { name: isSplit ? `${name} string ${string + 1}` : name, type: colors.type, ...place },
      start: (Advanced === '1' && model.attributes[`String${string + 1}`]) || start,
      channels: pixels * colors.channels,
    };
  });
}

function colorsOf(stringType: string): { type: ReadType; channels: number } | undefined {
  if (/single color|strobes/i.test(stringType))
    return { type: { name: 'generic/single-color-pixel' }, channels: 1 };
  const order = /\b[RGBW]{3,5}\b/.exec(stringType)?.[0];
  return order ? { type: { name: order }, channels: order.length } : undefined;
}

function perString({ count, at }: Shape, strings: number): Shape {
  return { count: strings, at: at && ((string) => at(Math.floor(((string + 0.5) * count) / strings))) };
}

function pointsOf(at: NonNullable<Shape['at']>, first: number, count: number): Float64Array {
  const points = new Float64Array(count * 3).fill(NaN);
  for (let node = 0; node < count; node++) {
    const point = at(first + node);
    if (point) points.set([point[0], -point[1], -point[2]], node * 3);
  }
  return points;
}
