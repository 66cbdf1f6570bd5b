export function artDmx(universe, channels) {
  const fields = [0, 0, universe & 255, universe >> 8, channels.length >> 8, channels.length & 255];
  return Buffer.concat([
    Buffer.from('4172742d4e6574000050000e', 'hex'),
    Buffer.from([...fields, ...channels]),
  ]);
}
