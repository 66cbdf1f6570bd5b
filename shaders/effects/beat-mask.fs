/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Cuts the canvas into blocks and shows a different few on every beat. The rest is clear.",
  "CATEGORIES": ["Mask", "Beat"],
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    {
      "NAME": "columns", "TYPE": "long", "LABEL": "Columns", "DEFAULT": 4, "MIN": 1, "MAX": 64,
      "DESCRIPTION": "How many blocks lie side by side."
    },
    {
      "NAME": "rows", "TYPE": "long", "LABEL": "Rows", "DEFAULT": 1, "MIN": 1, "MAX": 64,
      "DESCRIPTION": "How many lie above each other."
    },
    {
      "NAME": "spacing", "TYPE": "long", "LABEL": "Spacing", "DEFAULT": 2, "MIN": 2, "MAX": 16,
      "DESCRIPTION": "One block in this many shows at a time."
    },
    {
      "NAME": "beats", "TYPE": "float", "LABEL": "Beats", "DEFAULT": 1, "MIN": 0.5, "MAX": 16,
      "DESCRIPTION": "How many beats there are to a step."
    },
    {
      "NAME": "decay", "TYPE": "float", "LABEL": "Decay", "DEFAULT": 0.4, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How far a block fades before the next step."
    }
  ],
  "PRESETS": {
    "Left and right": { "columns": 2 },
    "Chequers": { "columns": 8, "rows": 5 },
    "Walk": { "columns": 8, "spacing": 8, "beats": 0.5 }
  }
}*/

void main() {
  vec4 color = IMG_THIS_PIXEL(inputImage);
  vec2 block = floor(isf_FragNormCoord * vec2(columns, rows));
  float age = mod(floor(BEAT / beats) - block.x - block.y + 0.5, float(spacing));
  gl_FragColor = vec4(color.rgb, color.a * step(age, 1.0) * (1.0 - decay * fract(BEAT / beats)));
}
