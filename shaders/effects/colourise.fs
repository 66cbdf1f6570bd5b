/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Repaints the picture in the palette, dark parts from its start and bright parts from its end.",
  "CATEGORIES": ["Colour"],
  "SPEED_INPUT": "cycle",
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    {
      "NAME": "repeats", "TYPE": "float", "LABEL": "Repeats", "DEFAULT": 1, "MIN": 0.25, "MAX": 8,
      "DESCRIPTION": "How many times the palette is crossed from black to white."
    },
    {
      "NAME": "cycle", "TYPE": "float", "LABEL": "Cycle", "DEFAULT": 0, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast the colours flow through the picture."
    },
    {
      "NAME": "keepBlack", "TYPE": "bool", "LABEL": "Keep black", "DEFAULT": true,
      "DESCRIPTION": "Leaves black unlit, whatever the palette starts with."
    }
  ],
  "PRESETS": {
    "Flow": { "cycle": 1, "repeats": 2 },
    "Psychedelic": { "cycle": 2, "repeats": 5, "keepBlack": false }
  }
}*/

void main() {
  vec4 color = IMG_THIS_PIXEL(inputImage);
  // LEDs show pure blue as strongly as white, so the highest channel counts as much as the mean.
  float bright = 0.5 * max(color.r, max(color.g, color.b)) + dot(color.rgb, vec3(1.0 / 6.0));
  float shade = 1.0 - abs(fract(bright * color.a * repeats * 0.5 + TIME * 0.125) * 2.0 - 1.0);
  gl_FragColor = vec4(palette(shade) * (keepBlack ? smoothstep(0.0, 0.15, bright) : 1.0), color.a);
}
