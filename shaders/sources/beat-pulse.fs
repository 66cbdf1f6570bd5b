/*{
  "ISFVSN": "2",
  "DESCRIPTION": "A wave of light bursts from the centre on every beat, in a new colour. Clear between waves.",
  "CATEGORIES": ["Generator", "Beat"],
  "INPUTS": [
    {
      "NAME": "beats", "TYPE": "float", "LABEL": "Beats", "DEFAULT": 1, "MIN": 0.5, "MAX": 16,
      "DESCRIPTION": "How many beats there are to a wave."
    },
    {
      "NAME": "tail", "TYPE": "float", "LABEL": "Tail", "DEFAULT": 0.6, "MIN": 0.1, "MAX": 1,
      "DESCRIPTION": "How far the glow behind the wave reaches."
    },
    {
      "NAME": "shape", "TYPE": "long", "LABEL": "Shape", "DEFAULT": 0,
      "VALUES": [0, 1, 2], "LABELS": ["Circle", "Diamond", "Sideways"],
      "DESCRIPTION": "The wave's outline."
    }
  ],
  "PRESETS": {
    "Kick": { "tail": 1 },
    "Once a bar": { "beats": 4, "tail": 0.35, "shape": "Diamond" },
    "Doors": { "shape": "Sideways", "tail": 0.4 }
  }
}*/

void main() {
  vec2 p = (isf_FragNormCoord - 0.5) * RENDERSIZE / max(RENDERSIZE.x, RENDERSIZE.y);
  float reach = shape == 0 ? length(p) : shape == 1 ? (abs(p.x) + abs(p.y)) * 0.85 : abs(p.x);
  // The wave leaves fast and slows down, reaching the edge as the next one starts.
  float since = BEAT / beats - (reach * 0.4 + reach * reach * 2.6) + 0.1;
  float age = fract(since);
  float glow = clamp(1.0 - (age - 0.08) / (0.92 * tail), 0.0, 1.0);
  float shade = 0.2 + 0.55 * fract(floor(since) * 0.382) + 0.25 * glow;
  gl_FragColor = vec4(palette(shade), glow * smoothstep(0.0, 0.08, age));
}
