import { fromBuffer, type OscArgOutputOrArray, type OscPacketOutput, toBuffer } from 'osc-min';

export type OscValue = number | string;

export interface OscMessage {
  address: string;
  /** Every kind of number as a number, true and false as 1 and 0. Blobs, colours and the like are left out. */
  values: OscValue[];
}

/** The messages of a packet in order, whatever its bundles' times. None if it is malformed. */
export function readOsc(packet: Uint8Array): OscMessage[] {
  try {
    return messagesIn(fromBuffer(packet));
  } catch {
    return [];
  }
}

function messagesIn(packet: OscPacketOutput): OscMessage[] {
  if (packet.oscType === 'bundle') return packet.elements.flatMap(messagesIn);
  return [{ address: packet.address, values: packet.args.flatMap(valuesIn) }];
}

function valuesIn({ type, value }: OscArgOutputOrArray): OscValue[] {
  if (type === 'array') return value.flatMap(valuesIn);
  if (type === 'string' || type === 'symbol') return [value];
  if (type === 'bang' || value === null || typeof value === 'object' || typeof value === 'string') return [];
  if (!Number.isFinite(Number(value))) throw new RangeError('Not a number');
  // A float holds 2.1 as 2.0999999, which would be another cue.
  return [type === 'float' ? Number(value.toPrecision(7)) : Number(value)];
}

/** Numbers go as floats, which every control surface takes. */
export function writeOsc(address: string, value: OscValue): DataView {
  const argument =
    typeof value === 'number'
      ? ({ type: 'float', value } as const)
      : ({ type: 'string', value: value.replaceAll('\0', '') } as const);
  return toBuffer({ address, args: [argument] });
}
