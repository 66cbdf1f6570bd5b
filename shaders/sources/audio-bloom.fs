/*{
  "ISFVSN": "2",
  "DESCRIPTION": "A flower of light: the bass swells its heart, and each petal is a part of the spectrum. In silence it breathes.",
  "CATEGORIES": ["Generator", "Audio"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    { "NAME": "spectrum", "TYPE": "audioFFT", "MAX": 12 },
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast it turns and breathes."
    },
    {
      "NAME": "size", "TYPE": "float", "LABEL": "Size", "DEFAULT": 1, "MIN": 0.3, "MAX": 2.5,
      "DESCRIPTION": "How far it reaches."
    },
    {
      "NAME": "petals", "TYPE": "long", "LABEL": "Petals", "DEFAULT": 3, "MIN": 1, "MAX": 8,
      "DESCRIPTION": "How many times the spectrum goes round it and back."
    },
    {
      "NAME": "response", "TYPE": "float", "LABEL": "Response", "DEFAULT": 1, "MIN": 0, "MAX": 2,
      "DESCRIPTION": "How much sound moves it."
    }
  ],
  "PRESETS": {
    "Star": { "petals": 7, "size": 0.8, "response": 1.5 },
    "Sun": { "petals": 1, "size": 1.8, "speed": 0.5 }
  }
}*/

void main() {
  vec2 p = (isf_FragNormCoord - 0.5) * RENDERSIZE / max(RENDERSIZE.x, RENDERSIZE.y) * 2.0;
  float turn = atan(p.y, p.x + 1e-6) * 0.15915494 + fract(TIME * 0.03);
  float place = abs(fract(turn * float(petals)) * 2.0 - 1.0);
  float heard = IMG_NORM_PIXEL(spectrum, vec2(mix(0.25, 1.0, place), 0.5)).r;
  float bass = IMG_NORM_PIXEL(spectrum, vec2(0.08, 0.5)).r;
  float breath = 0.36 + 0.06 * sin(TIME * 1.3) + 0.07 * cos(place * 6.2831853 + TIME * 0.8);
  float edge = size * (breath + response * (0.35 * bass * bass + 0.4 * heard * heard));
  float depth = length(p) / edge;
  float ripple = 1.0 - min(depth, 1.0) * (0.2 + 0.2 * sin(depth * 14.0 - TIME * 3.0));
  float light = (1.0 - smoothstep(0.85, 1.0, depth)) * ripple + 0.22 * smoothstep(0.85, 1.0, depth) / (depth * depth + 1e-3);
  gl_FragColor = vec4(palette(1.0 - 0.7 * min(depth, 1.0)) * light, 1.0);
}
