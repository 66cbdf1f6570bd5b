/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Four beams swing through haze and cross. Clear between them.",
  "CATEGORIES": ["Generator", "Geometric"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast the beams swing."
    },
    {
      "NAME": "width", "TYPE": "float", "LABEL": "Width", "DEFAULT": 0.4, "MIN": 0.1, "MAX": 1,
      "DESCRIPTION": "How wide the beams open."
    },
    {
      "NAME": "swing", "TYPE": "float", "LABEL": "Swing", "DEFAULT": 0.6, "MIN": 0.1, "MAX": 1.5,
      "DESCRIPTION": "How far they swing."
    },
    {
      "NAME": "fromTop", "TYPE": "bool", "LABEL": "From top", "DEFAULT": false,
      "DESCRIPTION": "Hangs the lamps from the top edge."
    }
  ],
  "PRESETS": {
    "Premiere": { "speed": 0.5, "width": 0.25 },
    "Truss": { "fromTop": true, "speed": 2, "swing": 1 },
    "Floods": { "width": 1, "swing": 0.3, "speed": 0.5 }
  }
}*/

void main() {
  // A strip counts as a slice through a wide wall.
  float wide = clamp(RENDERSIZE.x / RENDERSIZE.y, 0.5, 4.0);
  float far = fromTop ? 1.0 - isf_FragNormCoord.y : isf_FragNormCoord.y;
  vec4 lean = sin(TIME * radians(vec4(60.0, 45.0, -45.0, -60.0)) + vec4(0.6, -1.0, 1.0, -0.6)) * swing * 0.55;
  vec4 off = isf_FragNormCoord.x - vec4(0.14, 0.38, 0.62, 0.86) - lean * far;
  off *= sqrt(wide) / (0.04 + width * 0.5 * (far + 0.1));
  vec4 beams = 1.0 - smoothstep(0.0, 1.0, abs(off));
  float total = dot(beams, vec4(1.0));
  float shade = dot(beams, vec4(0.3, 0.75, 0.5, 0.95)) / (total + 1e-5);
  gl_FragColor = vec4(palette(shade), total * (1.35 - 0.8 * far));
}
