/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Four glowing lines weave through each other. Clear between them.",
  "CATEGORIES": ["Generator", "Geometric"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast the lines weave."
    },
    {
      "NAME": "scale", "TYPE": "float", "LABEL": "Scale", "DEFAULT": 1, "MIN": 0.3, "MAX": 6,
      "DESCRIPTION": "Higher values give more, shorter waves."
    },
    {
      "NAME": "height", "TYPE": "float", "LABEL": "Height", "DEFAULT": 0.7, "MIN": 0.2, "MAX": 1,
      "DESCRIPTION": "How far the lines swing from the middle."
    },
    {
      "NAME": "thickness", "TYPE": "float", "LABEL": "Thickness", "DEFAULT": 0.3, "MIN": 0.05, "MAX": 1,
      "DESCRIPTION": "How thick the lines are."
    }
  ],
  "PRESETS": {
    "Oscilloscope": { "thickness": 0.1, "scale": 2.5, "speed": 2 },
    "Silk": { "thickness": 0.9, "scale": 0.6, "speed": 0.5 }
  }
}*/

void main() {
  // A strip counts as a slice through a wide wall.
  float wide = clamp(RENDERSIZE.x / RENDERSIZE.y, 0.5, 4.0);
  float x = (isf_FragNormCoord.x - 0.5) * sqrt(wide) * scale;
  vec4 lines = sin(x * vec4(4.3, 5.9, 3.1, 7.1) + TIME * vec4(-1.3, 0.9, 1.1, -1.7) + vec4(0.0, 2.0, 4.0, 5.0));
  vec4 phase = fract(x * 0.3 + TIME * vec4(0.07, 0.11, -0.09, 0.05) + vec4(0.0, 0.3, 0.1, 0.6));
  vec4 swell = 0.4 + 0.6 * smoothstep(0.0, 1.0, abs(phase * 2.0 - 1.0));
  float width = thickness * 0.25 + min(0.5 / RENDERSIZE.y, 0.04);
  vec4 near = max(1.0 - abs(isf_FragNormCoord.y - 0.5 - lines * swell * height * 0.6) / width, 0.0);
  vec4 glow = near * near;
  float total = dot(glow, vec4(1.0));
  gl_FragColor = vec4(palette(dot(glow, vec4(0.3, 0.5, 0.72, 0.95)) / (total + 1e-5)), total * 1.5);
}
