import { operationNamed } from '../../api/contract/operations.ts';
import type { Output, ProtocolName } from '../../engine/rig/output-schema.ts';
import type { Patch } from '../../engine/rig/schema.ts';

export const PROTOCOL_LABELS: Record<ProtocolName, string> = { artnet: 'Art-Net', sacn: 'sACN', ddp: 'DDP' };

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

export const addressText = ({ universe, address }: Omit<Patch, 'output'>) =>
  universe === undefined ? `${address}` : `${universe}/${address}`;

export function destinationText({
  protocol,
  host,
  port,
  delivery = 'unicast',
  interface: via,
}: Output): string {
  const target = host ?? (delivery === 'unicast' ? 'no address' : delivery);
  return `${PROTOCOL_LABELS[protocol]} · ${target}${host && port ? `:${port}` : ''}${via ? ` on ${via}` : ''}`;
}

/** The engine's notes, without the sentences that tell a program what to call. */
export function forPeople(text: string): string {
  const namesOperation = (sentence: string) => sentence.match(/[a-z]+(_[a-z]+)+/g)?.some(operationNamed);
  return text
    .split(/(?<=\.) /)
    .filter((sentence) => !namesOperation(sentence))
    .join(' ');
}

export const splitAtCommas = (text: string) =>
  text
    .split(/[,;]/)
    .map((part) => part.trim())
    .filter(Boolean);

/** `stem`, or the same with the first number that makes it new. */
export function freshName(stem: string, taken: readonly { name: string }[]): string {
  const names = new Set(taken.map(({ name }) => name));
  let name = stem;
  for (let number = 2; names.has(name); number++) name = `${stem} ${number}`;
  return name;
}

/** Whether a text holds all the words of a search, in any letter case. */
export function matcher(search: string): (text: string) => boolean {
  const words = search.toLowerCase().split(/\s+/);
  return (text) => words.every((word) => text.toLowerCase().includes(word));
}
