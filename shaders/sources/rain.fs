/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Streaks fall down columns, the nearer ones faster and brighter. Clear between them.",
  "CATEGORIES": ["Generator", "Particles"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast the rain falls."
    },
    {
      "NAME": "columns", "TYPE": "long", "LABEL": "Columns", "DEFAULT": 48, "MIN": 2, "MAX": 512,
      "DESCRIPTION": "How many columns there are, up to one for each pixel."
    },
    {
      "NAME": "density", "TYPE": "float", "LABEL": "Density", "DEFAULT": 0.7, "MIN": 0.1, "MAX": 1,
      "DESCRIPTION": "How much of the time a column holds a drop."
    },
    {
      "NAME": "tail", "TYPE": "float", "LABEL": "Tail", "DEFAULT": 0.6, "MIN": 0.1, "MAX": 1,
      "DESCRIPTION": "How long the streaks are."
    }
  ],
  "PRESETS": {
    "Drizzle": { "density": 0.35, "tail": 0.25, "speed": 0.7 },
    "Downpour": { "density": 1, "speed": 2.2, "columns": 96 },
    "Icicles": { "speed": 0.25, "tail": 1, "columns": 24 }
  }
}*/

void main() {
  float across = isf_FragNormCoord.x * min(float(columns), RENDERSIZE.x);
  vec4 column = chance(floor(across), 0.0);
  float travel = isf_FragNormCoord.y * 0.9 + TIME * (0.45 + 0.6 * column.x) + column.y;
  vec4 drop = chance(floor(across), floor(travel) + 1.0);
  float behind = fract(travel);
  float glow = clamp(1.0 - (behind - 0.06) / (0.94 * tail), 0.0, 1.0);
  float side = 1.0 - smoothstep(0.5, 1.1, abs(fract(across) * 2.0 - 1.0));
  float light = glow * smoothstep(0.0, 0.06, behind) * side * step(drop.x, density) * (0.65 + 0.35 * column.x);
  gl_FragColor = vec4(palette(0.25 + 0.3 * drop.y + 0.45 * glow * glow), light);
}
