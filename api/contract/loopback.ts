import { z } from 'zod';

const ipv4 = z.ipv4();

/** Whether a socket's address, or the host of a URL, is this machine's loopback. */
export function isLoopback(name: string): boolean {
  const plain = name.replace(/^::ffff:/, '');
  return (
    ['localhost', '::1', '[::1]'].includes(plain) ||
    (plain.startsWith('127.') && ipv4.safeParse(plain).success)
  );
}

/** A proxy on this machine makes requests from anywhere arrive on loopback. */
export function isProxied(headers: object): boolean {
  return Object.keys(headers).some((header) => /^(forwarded|via|x-real-ip|x-forwarded-.*)$/.test(header));
}
