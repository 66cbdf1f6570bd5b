/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Turns the picture into its negative.",
  "CATEGORIES": ["Colour"],
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    {
      "NAME": "mode", "TYPE": "long", "LABEL": "Mode", "DEFAULT": 0,
      "VALUES": [0, 1, 2], "LABELS": ["Colour", "Lightness", "Hue"],
      "DESCRIPTION": "Colour gives the negative. Lightness swaps dark and light but keeps hues. Hue swaps hues but keeps dark and light."
    }
  ],
  "PRESETS": {
    "Keep hues": { "mode": "Lightness" },
    "Keep lightness": { "mode": "Hue" }
  }
}*/

void main() {
  vec4 color = IMG_THIS_PIXEL(inputImage);
  // What is clear shows as black, so its negative is white.
  vec3 seen = color.rgb * color.a;
  float ends = max(seen.r, max(seen.g, seen.b)) + min(seen.r, min(seen.g, seen.b));
  vec4 opposite = vec4((ends - seen) / max(color.a, 1e-6), color.a);
  gl_FragColor = mode == 2 ? opposite : vec4(mode == 0 ? 1.0 - seen : seen + 1.0 - ends, 1.0);
}
