/*{
  "ISFVSN": "2",
  "DESCRIPTION": "A spectrum analyser, with the bass on the left. In silence a slow wave rolls through the bars.",
  "CATEGORIES": ["Generator", "Audio"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    { "NAME": "spectrum", "TYPE": "audioFFT", "MAX": 32 },
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast the wave rolls."
    },
    {
      "NAME": "count", "TYPE": "long", "LABEL": "Count", "DEFAULT": 16, "MIN": 4, "MAX": 64,
      "DESCRIPTION": "How many bars stand side by side."
    },
    {
      "NAME": "centred", "TYPE": "bool", "LABEL": "Centred", "DEFAULT": false,
      "DESCRIPTION": "Bars grow both ways from the middle line."
    },
    {
      "NAME": "rest", "TYPE": "float", "LABEL": "Rest", "DEFAULT": 0.65, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How high the wave stands in silence."
    }
  ],
  "PRESETS": {
    "Fine": { "count": 48, "centred": true },
    "Blocks": { "count": 6, "rest": 0.8 }
  }
}*/

float heardAt(float place) {
  return IMG_NORM_PIXEL(spectrum, vec2(place, 0.5)).r;
}

void main() {
  float bars = float(count);
  float across = isf_FragNormCoord.x * bars;
  float place = (floor(across) + 0.5) / bars;
  float heard = max(heardAt(place - 0.25 / bars), heardAt(place + 0.25 / bars));
  float quiet = 1.0 - min(1.0, heardAt(0.1) + heardAt(0.5) + heardAt(0.8));
  float wave = 0.72 + 0.24 * sin(place * 9.0 - TIME * 1.7) + 0.1 * sin(place * 23.0 + TIME * 1.1);
  float level = max(heard * heard, rest * wave * mix(0.25, 1.0, quiet));
  float height = centred ? abs(isf_FragNormCoord.y * 2.0 - 1.0) : isf_FragNormCoord.y;
  // A strip has no height, so there brightness alone shows the level.
  float tall = step(3.5, RENDERSIZE.y);
  float inside = mix(min(1.0, level * 1.7), clamp((level - height) * RENDERSIZE.y + 0.5, 0.0, 1.0), tall);
  float gap = step(RENDERSIZE.x / bars, 3.5) + step(fract(across), 0.82);
  float shade = mix(place, min(1.0, height / max(level, 0.05)), 0.55 * tall) * mix(1.0, 0.4 + 0.6 * inside, tall);
  // The glow above a bar keeps a single row of a tall canvas alive.
  float light = max(inside, min(0.8, 2.0 * level) * (1.0 - height) * tall) * min(1.0, gap);
  gl_FragColor = vec4(palette(0.25 + 0.75 * shade) * light, 1.0);
}
