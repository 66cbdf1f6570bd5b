/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Repeats the whole picture in a grid.",
  "CATEGORIES": ["Geometry"],
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    {
      "NAME": "columns", "TYPE": "long", "LABEL": "Columns", "DEFAULT": 2, "MIN": 1, "MAX": 32,
      "DESCRIPTION": "How many copies lie side by side."
    },
    {
      "NAME": "rows", "TYPE": "long", "LABEL": "Rows", "DEFAULT": 1, "MIN": 1, "MAX": 32,
      "DESCRIPTION": "How many lie above each other."
    },
    {
      "NAME": "mirrored", "TYPE": "bool", "LABEL": "Mirrored", "DEFAULT": true,
      "DESCRIPTION": "Flips every other copy, so that the joins do not show."
    }
  ],
  "PRESETS": {
    "Quad": { "rows": 2 },
    "Pillars": { "columns": 6, "mirrored": false },
    "Wallpaper": { "columns": 5, "rows": 3 }
  }
}*/

void main() {
  vec2 grid = isf_FragNormCoord * vec2(columns, rows);
  gl_FragColor = IMG_NORM_PIXEL(inputImage, mirrored ? 1.0 - abs(fract(grid * 0.5) * 2.0 - 1.0) : fract(grid));
}
