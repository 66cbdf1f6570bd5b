import type { Palette } from './schema.ts';

// LEDs turn pastels into white and browns into dim orange, so these keep to strong colours and get their
// depth from dark stops. Neighbours are close in hue, since a blend between opposites passes through grey.
const COLORS_BY_NAME = {
  Rainbow: '#ff0000 #ff8000 #ffe600 #00ff20 #00e5ff #0030ff #9000ff #ff00a0 #ff0000',
  Sunset: '#14005c #6a00a8 #e0007a #ff3c14 #ff9000 #ffd23c',
  Fire: '#000000 #700000 #e61400 #ff6a00 #ffc000 #fff2b0',
  Lava: '#000000 #3c0000 #c80000 #ff5000 #b40000 #280000',
  Gold: '#1e0a00 #8c4600 #ff9c00 #ffd040 #fff0b4',
  Candlelight: '#501400 #c85000 #ff8c1e #ffbe6e',
  Autumn: '#5a0014 #c81400 #ff6400 #ffb400 #8c9600',
  Citrus: '#ff4600 #ff9b00 #fff000 #96ff00 #14c800',
  Forest: '#001e0a #005a1e #00a028 #64d200 #dcf03c',
  Acid: '#000000 #005000 #14ff00 #b4ff00 #ffff00',
  Aurora: '#000a28 #00646e #00ff78 #00c8dc #5032ff #dc00c8',
  Lagoon: '#00326e #008ca0 #00e6be #78ffb4 #fff096',
  Ocean: '#000528 #001ea0 #0064ff #00c8f0 #b4fff5',
  Ice: '#001464 #1e64ff #64c8ff #c8f5ff #ffffff',
  Midnight: '#000000 #05005a #0014dc #5000c8 #140046',
  Ultraviolet: '#0a0028 #3200b4 #7800ff #d200ff #ff8cff',
  Neon: '#ff0078 #c800ff #3c28ff #00b4ff #00ffdc',
  Synthwave: '#00dcff #2828e6 #50008c #ff0096 #ff6e28 #ffdc00',
  Candy: '#ff2882 #ff8cd2 #b478ff #50c8ff #6effc8',
  Rose: '#32000f #a00032 #ff0050 #ff6496 #ffd2dc',
  Tropical: '#ff0064 #ff5a00 #ffd200 #32e632 #00d2c8',
  Thermal: '#000000 #1e0096 #a000b4 #ff1e1e #ff9600 #fff03c #ffffff',
  'Fire and Ice': '#8ce6ff #0050ff #000050 #000000 #500000 #ff2800 #ffc83c',
  Mono: '#000000 #ffffff',
};

export const BUILT_IN_PALETTES: readonly Palette[] = Object.entries(COLORS_BY_NAME).map(([name, colors]) => ({
  id: name.toLowerCase().replaceAll(' ', '-'),
  name,
  colors: colors.split(' '),
}));
