/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Points of light flare and die away at random. Clear between them.",
  "CATEGORIES": ["Generator", "Particles"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast each point twinkles."
    },
    {
      "NAME": "count", "TYPE": "long", "LABEL": "Count", "DEFAULT": 32, "MIN": 4, "MAX": 512,
      "DESCRIPTION": "How many points fit along the longer side, up to one for each pixel."
    },
    {
      "NAME": "density", "TYPE": "float", "LABEL": "Density", "DEFAULT": 0.55, "MIN": 0.05, "MAX": 1,
      "DESCRIPTION": "The share of the points that are alight."
    }
  ],
  "PRESETS": {
    "Fairy lights": { "speed": 0.3, "density": 0.9, "count": 24 },
    "Glitter": { "speed": 2.5, "count": 128, "density": 0.35 },
    "Night sky": { "speed": 0.2, "count": 64, "density": 0.25 }
  }
}*/

void main() {
  vec2 shape = RENDERSIZE / max(RENDERSIZE.x, RENDERSIZE.y);
  // An odd number of rows puts one on the middle line, where a single strip lies.
  vec2 grid = isf_FragNormCoord * min(RENDERSIZE, floor(float(count) * shape * 0.5) * 2.0 + 1.0);
  float point = floor(grid.x) + floor(grid.y) * 521.0;
  vec4 own = chance(point, 0.0);
  float life = TIME * (0.5 + 0.5 * own.x) + own.y;
  vec4 flare = chance(point, floor(life) + 1.0);
  float age = fract(life);
  float light = smoothstep(0.0, 0.12, age) * (1.0 - smoothstep(0.12, 1.0, age)) * step(flare.x, density);
  float spot = 1.0 - smoothstep(0.25, 0.55 + 0.45 * light, length(fract(grid) * 2.0 - 1.0));
  gl_FragColor = vec4(palette(0.25 + 0.45 * flare.y + 0.3 * light), light * spot);
}
