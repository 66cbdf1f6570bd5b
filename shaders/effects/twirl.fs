/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Winds the middle of the picture into a whirlpool.",
  "CATEGORIES": ["Distort"],
  "SPEED_INPUT": "sway",
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    {
      "NAME": "angle", "TYPE": "float", "LABEL": "Angle", "DEFAULT": 200, "MIN": -720, "MAX": 720,
      "DESCRIPTION": "How far the very centre is turned, in degrees."
    },
    {
      "NAME": "radius", "TYPE": "float", "LABEL": "Radius", "DEFAULT": 0.5, "MIN": 0.1, "MAX": 1,
      "DESCRIPTION": "How far the whirlpool reaches, as a share of the longer side."
    },
    {
      "NAME": "sway", "TYPE": "float", "LABEL": "Sway", "DEFAULT": 0.5, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast it unwinds and winds the other way. 0 holds it still."
    }
  ],
  "PRESETS": {
    "Whirlpool": { "angle": 540, "sway": 0 },
    "Washing machine": { "angle": 300, "sway": 3, "radius": 0.8 }
  }
}*/

void main() {
  vec2 shape = RENDERSIZE / max(RENDERSIZE.x, RENDERSIZE.y);
  vec2 p = (isf_FragNormCoord - 0.5) * shape;
  float wound = smoothstep(0.0, 1.0, abs(fract(TIME * 0.125) * 2.0 - 1.0)) * 2.0 - 1.0;
  float turn = radians(angle) * wound * (1.0 - smoothstep(0.0, radius, length(p)));
  vec2 uv = (p * cos(turn) + vec2(p.y, -p.x) * sin(turn)) / shape + 0.5;
  // Past its edges the picture is mirrored, since clamping would draw streaks.
  gl_FragColor = IMG_NORM_PIXEL(inputImage, 1.0 - abs(fract(uv * 0.5) * 2.0 - 1.0));
}
