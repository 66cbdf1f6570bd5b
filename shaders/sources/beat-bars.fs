/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Bars leap from the middle line to new heights on every beat, and sink until the next.",
  "CATEGORIES": ["Generator", "Beat"],
  "INPUTS": [
    {
      "NAME": "count", "TYPE": "long", "LABEL": "Count", "DEFAULT": 8, "MIN": 1, "MAX": 64,
      "DESCRIPTION": "How many bars stand side by side."
    },
    {
      "NAME": "decay", "TYPE": "float", "LABEL": "Decay", "DEFAULT": 0.7, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How far the bars sink within one beat."
    },
    {
      "NAME": "gap", "TYPE": "float", "LABEL": "Gap", "DEFAULT": 0.15, "MIN": 0, "MAX": 0.8,
      "DESCRIPTION": "The share of a bar's width that stays dark."
    }
  ],
  "PRESETS": {
    "Meters": { "count": 24, "decay": 0.9 },
    "Slabs": { "count": 3, "gap": 0, "decay": 0.5 }
  }
}*/

void main() {
  float across = isf_FragNormCoord.x * float(count);
  float bar = floor(across);
  float left = 1.0 - fract(BEAT);
  float level = mix(0.3, 1.0, chance(bar, floor(BEAT)).x) * (1.0 - decay * (1.0 - left * left));
  float height = abs(isf_FragNormCoord.y * 2.0 - 1.0);
  float inside = step(abs(fract(across) * 2.0 - 1.0), 1.0 - gap)
    * clamp((level - height) * RENDERSIZE.y * 0.5 + 0.5, 0.0, 1.0);
  // Brightness follows the level too, so that a single strip also shows the beat.
  float light = inside * min(1.0, 0.2 + level * 1.2);
  float shade = (bar + 0.5) / float(count) * 0.75 + height * 0.25;
  gl_FragColor = vec4(palette(shade) * light, 1.0);
}
