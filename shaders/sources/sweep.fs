/*{
  "ISFVSN": "2",
  "DESCRIPTION": "The palette slides across the canvas as a gradient, there and back with no seam.",
  "CATEGORIES": ["Generator", "Colour"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast the gradient slides."
    },
    {
      "NAME": "angle", "TYPE": "float", "LABEL": "Angle", "DEFAULT": 0, "MIN": -180, "MAX": 180,
      "DESCRIPTION": "Direction of travel in degrees: 0 is to the right, 90 upward."
    },
    {
      "NAME": "repeats", "TYPE": "float", "LABEL": "Repeats", "DEFAULT": 1, "MIN": 0.1, "MAX": 16,
      "DESCRIPTION": "How many times the palette fits along the longer side."
    }
  ],
  "PRESETS": {
    "Still": { "speed": 0 },
    "Rising": { "angle": 90, "repeats": 2 },
    "Candy cane": { "angle": 35, "repeats": 8, "speed": 4 }
  }
}*/

void main() {
  vec2 p = (isf_FragNormCoord - 0.5) * RENDERSIZE / max(RENDERSIZE.x, RENDERSIZE.y);
  float along = dot(p, vec2(cos(radians(angle)), sin(radians(angle)))) + 0.5;
  float phase = along * repeats * 0.5 - TIME * 0.1;
  gl_FragColor = vec4(palette(1.0 - abs(fract(phase) * 2.0 - 1.0)), 1.0);
}
