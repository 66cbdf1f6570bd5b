/*{
  "ISFVSN": "2",
  "DESCRIPTION": "The whole canvas drifts through the palette and breathes.",
  "CATEGORIES": ["Generator", "Colour"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast the colour changes: at 1, there and back in 16 seconds."
    },
    {
      "NAME": "spread", "TYPE": "float", "LABEL": "Spread", "DEFAULT": 0.25, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How much of the palette shows at once. 0 is one even colour."
    },
    {
      "NAME": "breath", "TYPE": "float", "LABEL": "Breath", "DEFAULT": 0.3, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How far the light sinks between breaths."
    }
  ],
  "PRESETS": {
    "Even": { "spread": 0, "breath": 0 },
    "Breathe": { "breath": 0.85, "spread": 0.1 },
    "Façade": { "speed": 0.1, "spread": 0.4, "breath": 0 }
  }
}*/

void main() {
  float lag = dot(isf_FragNormCoord - 0.5, vec2(0.5, 0.15)) * spread;
  float shade = abs(fract(TIME / 16.0 + 0.15 - lag) * 2.0 - 1.0);
  float sunk = smoothstep(0.0, 1.0, abs(fract(TIME * 0.25 + 0.5) * 2.0 - 1.0));
  gl_FragColor = vec4(palette(shade) * (1.0 - breath * sunk), 1.0);
}
