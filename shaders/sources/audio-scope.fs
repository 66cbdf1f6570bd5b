/*{
  "ISFVSN": "2",
  "DESCRIPTION": "An oscilloscope's glowing line follows the waveform, and sways by itself in silence. The rest is clear.",
  "CATEGORIES": ["Generator", "Audio"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    { "NAME": "wave", "TYPE": "audio", "MAX": 256 },
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast the line sways and its colours pass."
    },
    {
      "NAME": "height", "TYPE": "float", "LABEL": "Height", "DEFAULT": 0.8, "MIN": 0, "MAX": 2,
      "DESCRIPTION": "How far the loudest sound moves the line, in canvas heights."
    },
    {
      "NAME": "thickness", "TYPE": "float", "LABEL": "Thickness", "DEFAULT": 0.08, "MIN": 0.01, "MAX": 0.5,
      "DESCRIPTION": "The width of the line and its glow."
    },
    {
      "NAME": "rest", "TYPE": "float", "LABEL": "Rest", "DEFAULT": 0.3, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How far the line sways without sound."
    }
  ],
  "PRESETS": {
    "Wire": { "thickness": 0.03, "height": 1 },
    "Band": { "thickness": 0.25, "height": 0.6, "speed": 0.5 }
  }
}*/

float lineAt(float x) {
  float sway = sin(x * 11.0 - TIME * 1.9) * 0.35 + sin(x * 4.7 + TIME * 1.2) * 0.15;
  return 0.5 + rest * sway + height * (IMG_NORM_PIXEL(wave, vec2(x, 0.5)).r - 0.5);
}

void main() {
  vec2 at = isf_FragNormCoord;
  // The line is drawn from each column to the next, so that steep parts have no holes.
  float left = lineAt(at.x - 0.5 / RENDERSIZE.x);
  float right = lineAt(at.x + 0.5 / RENDERSIZE.x);
  float away = max(0.0, max(min(left, right) - at.y, at.y - max(left, right)));
  float near = max(0.0, 1.0 - away / (1.8 * thickness + min(0.06, 1.0 / RENDERSIZE.y)));
  float shade = abs(fract(at.x * 0.6 - TIME * 0.07) * 2.0 - 1.0);
  gl_FragColor = vec4(palette(0.35 + 0.65 * shade), near * near);
}
