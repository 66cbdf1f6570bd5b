/*{
  "ISFVSN": "2",
  "DESCRIPTION": "The palette flows out of a point, or turns around it, with no seam.",
  "CATEGORIES": ["Generator", "Colour"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast the colours flow. 0 holds them still."
    },
    {
      "NAME": "shape", "TYPE": "long", "LABEL": "Shape", "DEFAULT": 0,
      "VALUES": [0, 1, 2, 3], "LABELS": ["Circle", "Diamond", "Square", "Fan"],
      "DESCRIPTION": "The outline of the bands."
    },
    {
      "NAME": "repeats", "TYPE": "float", "LABEL": "Repeats", "DEFAULT": 1, "MIN": 0.25, "MAX": 12,
      "DESCRIPTION": "How many times the palette fits between the centre and the edge. A fan rounds it up."
    },
    {
      "NAME": "centre", "TYPE": "point2D", "LABEL": "Centre", "DEFAULT": [0.5, 0.5], "MIN": [0, 0], "MAX": [1, 1],
      "DESCRIPTION": "Where the colours come from, measured from the bottom left."
    }
  ],
  "PRESETS": {
    "Sunrise": { "centre": [0.5, 0], "speed": 0.3, "repeats": 0.75 },
    "Diamonds": { "shape": "Diamond", "repeats": 3 },
    "Fan": { "shape": "Fan", "centre": [0.5, 0.1], "repeats": 2 }
  }
}*/

void main() {
  vec2 p = (isf_FragNormCoord - centre) * RENDERSIZE / max(RENDERSIZE.x, RENDERSIZE.y);
  // The nudge keeps atan defined at the very centre.
  float turn = atan(p.y, p.x + 1e-7) / radians(360.0);
  float reach = shape == 0 ? length(p) : shape == 1 ? abs(p.x) + abs(p.y) : max(abs(p.x), abs(p.y));
  float phase = shape == 3 ? turn * ceil(repeats) : reach * repeats;
  gl_FragColor = vec4(palette(abs(fract(phase - TIME * 0.125) * 2.0 - 1.0)), 1.0);
}
