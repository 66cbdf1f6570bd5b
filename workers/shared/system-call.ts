import koffi from 'koffi';

type SystemCall = (...parameters: (number | ArrayBufferView)[]) => number;

/** Looks among the process's own symbols, whichever C library they come from, at the first call. */
export function systemCall(prototype: string): SystemCall {
  let call: SystemCall | undefined;
  return (...parameters) => (call ??= koffi.load(null).func(prototype) as SystemCall)(...parameters);
}
