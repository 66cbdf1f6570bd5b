/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Makes each small patch of the picture glint and dim at its own pace.",
  "CATEGORIES": ["Stylise"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast the patches twinkle."
    },
    {
      "NAME": "count", "TYPE": "long", "LABEL": "Count", "DEFAULT": 48, "MIN": 4, "MAX": 512,
      "DESCRIPTION": "How many patches fit along the longer side, up to one for each pixel."
    },
    {
      "NAME": "depth", "TYPE": "float", "LABEL": "Depth", "DEFAULT": 0.75, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How far a patch dims between glints."
    }
  ],
  "PRESETS": {
    "Sequins": { "count": 24, "depth": 0.9, "speed": 1.5 },
    "Candlelight": { "depth": 0.35, "speed": 0.7, "count": 16 }
  }
}*/

void main() {
  vec4 color = IMG_THIS_PIXEL(inputImage);
  vec2 shape = RENDERSIZE / max(RENDERSIZE.x, RENDERSIZE.y);
  vec2 cell = floor(isf_FragNormCoord * min(RENDERSIZE, float(count) * shape));
  vec4 own = chance(cell.x, cell.y);
  float glint = smoothstep(0.3, 1.0, abs(fract(TIME * (0.4 + 0.8 * own.x) + own.y) * 2.0 - 1.0));
  gl_FragColor = vec4(color.rgb * (1.0 - depth * (1.0 - glint)), color.a);
}
