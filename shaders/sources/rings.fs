/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Rings of light spread from the centre, each in a new colour, with a glow behind it.",
  "CATEGORIES": ["Generator", "Geometric"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast the rings spread."
    },
    {
      "NAME": "count", "TYPE": "float", "LABEL": "Count", "DEFAULT": 2.5, "MIN": 0.5, "MAX": 16,
      "DESCRIPTION": "How many rings lie between the centre and the farther edge."
    },
    {
      "NAME": "tail", "TYPE": "float", "LABEL": "Tail", "DEFAULT": 0.85, "MIN": 0.2, "MAX": 1,
      "DESCRIPTION": "How much of the gap behind a ring its glow fills."
    }
  ],
  "PRESETS": {
    "Sonar": { "count": 1, "tail": 0.4, "speed": 0.7 },
    "Hypnosis": { "count": 7, "tail": 1, "speed": 2 }
  }
}*/

void main() {
  vec2 p = (isf_FragNormCoord - 0.5) * RENDERSIZE / max(RENDERSIZE.x, RENDERSIZE.y);
  float phase = length(p) * 2.0 * count - TIME * 0.6;
  float within = fract(phase);
  // The front edge is soft too, so that a ring glides over coarse LEDs without flicker.
  float light = smoothstep(1.0 - tail, 0.85, within) * (1.0 - smoothstep(0.85, 1.0, within));
  float shade = floor(phase) * 0.15 + within * 0.08;
  gl_FragColor = vec4(palette(abs(fract(shade) * 2.0 - 1.0)) * light, 1.0);
}
