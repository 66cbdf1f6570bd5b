/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Drifting light that the music plays: the bass lifts its swell, the mids its veins, and the highs scatter sparks.",
  "CATEGORIES": ["Generator", "Audio"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    { "NAME": "spectrum", "TYPE": "audioFFT", "MAX": 4 },
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast it drifts."
    },
    {
      "NAME": "scale", "TYPE": "float", "LABEL": "Scale", "DEFAULT": 1, "MIN": 0.3, "MAX": 5,
      "DESCRIPTION": "Higher values fit more, smaller swells on the canvas."
    },
    {
      "NAME": "sparks", "TYPE": "float", "LABEL": "Sparks", "DEFAULT": 0.5, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How many sparks high sounds scatter."
    },
    {
      "NAME": "rest", "TYPE": "float", "LABEL": "Rest", "DEFAULT": 0.65, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How bright it is in silence."
    }
  ],
  "PRESETS": {
    "Club": { "speed": 2, "scale": 2, "sparks": 1 },
    "Lounge": { "speed": 0.4, "scale": 0.6, "sparks": 0, "rest": 0.8 }
  }
}*/

float heardAt(float place) {
  float level = IMG_NORM_PIXEL(spectrum, vec2(place, 0.5)).r;
  return level * level;
}

void main() {
  float bass = heardAt(0.125);
  float mids = heardAt(0.5);
  float highs = heardAt(0.875);
  vec2 p = (isf_FragNormCoord - 0.5) * RENDERSIZE / max(RENDERSIZE.x, RENDERSIZE.y) * (10.0 * scale);
  float warp = sin(p.y * 1.1 + TIME * 0.6) + sin(p.x * 0.45 - TIME * 0.4);
  float swell = 0.5 + 0.5 * sin(p.x + warp * (1.0 + 0.5 * bass) - TIME * 0.9);
  float vein = max(0.0, 1.0 - 3.0 * abs(sin(p.y * 0.9 + p.x * 0.5 - warp + TIME * 0.5)));
  // Music takes the resting light away, so that its own stands out.
  float resting = rest * (1.0 - 0.7 * min(1.0, 4.0 * (bass + mids + highs)));
  float light = resting * (0.3 + 0.7 * swell) + bass * swell + mids * vein;
  vec2 cell = floor(isf_FragNormCoord * min(RENDERSIZE, RENDERSIZE * 96.0 / max(RENDERSIZE.x, RENDERSIZE.y)));
  float spark = step(chance(cell.x + cell.y * 97.0, floor(TIME * 12.0)).x + 1e-4, 0.15 * sparks * highs);
  vec3 color = palette(0.15 + 0.85 * light) * min(1.0, light * 1.8);
  gl_FragColor = vec4(mix(color, palette(1.0), spark), 1.0);
}
