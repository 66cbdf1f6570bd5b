import type { Vector } from '../setups/setup.ts';
import type { XmlElement } from '../xml.ts';
import { numberOf } from './attributes.ts';

const vectorOf = (model: XmlElement, nameOf: (axis: string) => string, fallback = 0) =>
  ['X', 'Y', 'Z'].map((axis) => numberOf(model, nameOf(axis), fallback)) as Vector;

/** For models that are scaled, turned about x, y and z in that order, and moved. */
export function inBox(model: XmlElement): (point: Vector) => Vector {
  const origin = vectorOf(model, (axis) => `WorldPos${axis}`);
  const scale = vectorOf(model, (axis) => `Scale${axis}`, 1);
  const angles = vectorOf(model, (axis) => `Rotate${axis}`).map((degrees) => (degrees * Math.PI) / 180);
  return ([x, y, z]) => {
    const point: Vector = [x * scale[0], y * scale[1], z * scale[2]];
    angles.forEach((angle, axis) => {
      if (angle === 0) return;
      const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      [point[u], point[v]] = [point[u]! * cos - point[v]! * sin, point[u]! * sin + point[v]! * cos];
    });
    return [point[0] + origin[0], point[1] + origin[1], point[2] + origin[2]];
  };
}

/** For models drawn from one end to the other. `along` and `above` are shares of that line's length. */
export function betweenEnds(model: XmlElement): (along: number, above: number) => Vector {
  const [x, y, z] = vectorOf(model, (axis) => `WorldPos${axis}`);
  const [dx, dy, dz] = model.attributes.X2 ? vectorOf(model, (axis) => `${axis}2`) : [100, 0, 0];
  // Up stays up for a line drawn from right to left.
  const side = dx < 0 ? -1 : 1;
  return (along, above) => [
    x + dx * along - dy * above * side,
    y + dy * along + Math.hypot(dx, dz) * above,
    z + dz * along,
  ];
}
