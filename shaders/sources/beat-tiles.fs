/*{
  "ISFVSN": "2",
  "DESCRIPTION": "A new scatter of tiles lights on every beat, like a dance floor. The others are clear.",
  "CATEGORIES": ["Generator", "Beat", "Geometric"],
  "INPUTS": [
    {
      "NAME": "count", "TYPE": "long", "LABEL": "Count", "DEFAULT": 8, "MIN": 2, "MAX": 64,
      "DESCRIPTION": "How many tiles fit along the longer side."
    },
    {
      "NAME": "density", "TYPE": "float", "LABEL": "Density", "DEFAULT": 0.5, "MIN": 0.1, "MAX": 1,
      "DESCRIPTION": "The share of the tiles that light."
    },
    {
      "NAME": "decay", "TYPE": "float", "LABEL": "Decay", "DEFAULT": 0.7, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How far they fade before the next scatter."
    },
    {
      "NAME": "beats", "TYPE": "float", "LABEL": "Beats", "DEFAULT": 1, "MIN": 0.5, "MAX": 16,
      "DESCRIPTION": "How many beats there are to a scatter."
    }
  ],
  "PRESETS": {
    "Dance floor": { "density": 1, "decay": 0.3 },
    "Windows": { "count": 24, "beats": 4, "decay": 0.2, "density": 0.4 },
    "Stabs": { "count": 4, "decay": 1 }
  }
}*/

void main() {
  vec2 shape = RENDERSIZE / max(RENDERSIZE.x, RENDERSIZE.y);
  vec2 tiles = max(floor(float(count) * shape + 0.5), 1.0);
  vec2 tile = floor(isf_FragNormCoord * tiles);
  float scatter = floor(BEAT / beats);
  // Golden steps spread the lit tiles along each row, so that no row stays dark.
  float lot = fract(tile.x * 0.618 + chance(tile.y, scatter).x);
  float shade = chance(tile.x + tile.y * 67.0, scatter).y;
  vec2 within = fract(isf_FragNormCoord * tiles) - 0.5;
  float light = step(lot, density) * (1.0 - decay * smoothstep(0.0, 1.0, fract(BEAT / beats)));
  gl_FragColor = vec4(palette(0.35 + 0.65 * shade - 0.3 * dot(within, within)), light);
}
