/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Breaks the picture into square blocks or round dots of one colour each.",
  "CATEGORIES": ["Stylise"],
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    {
      "NAME": "count", "TYPE": "float", "LABEL": "Count", "DEFAULT": 10, "MIN": 2, "MAX": 256,
      "DESCRIPTION": "How many blocks fit along the longer side."
    },
    {
      "NAME": "dots", "TYPE": "float", "LABEL": "Dots", "DEFAULT": 0, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "Rounds the blocks into dots, with clear gaps between them."
    }
  ],
  "PRESETS": {
    "Chunky": { "count": 6 },
    "Arcade": { "count": 48 },
    "Bulbs": { "count": 25, "dots": 1 }
  }
}*/

void main() {
  // Blocks are whole pixels wide, and one is centred on the middle line, where a single strip lies.
  float side = max(floor(max(RENDERSIZE.x, RENDERSIZE.y) / count + 0.5), 1.0);
  vec2 origin = floor(0.5 * (RENDERSIZE - side));
  vec2 grid = (isf_FragNormCoord * RENDERSIZE - origin) / side;
  vec4 color = IMG_PIXEL(inputImage, origin + floor(grid) * side + floor(0.5 * side) + 0.5);
  gl_FragColor = vec4(color.rgb, color.a * (1.0 - dots * smoothstep(0.35, 0.5, length(fract(grid) - 0.5))));
}
