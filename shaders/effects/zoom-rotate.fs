/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Enlarges, shrinks, turns or spins the picture.",
  "CATEGORIES": ["Geometry"],
  "SPEED_INPUT": "spin",
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    {
      "NAME": "zoom", "TYPE": "float", "LABEL": "Zoom", "DEFAULT": 1.5, "MIN": 0.2, "MAX": 8,
      "DESCRIPTION": "Above 1 enlarges the picture; below 1 shows more of it."
    },
    {
      "NAME": "rotation", "TYPE": "float", "LABEL": "Rotation", "DEFAULT": 0, "MIN": -180, "MAX": 180,
      "DESCRIPTION": "How far it is turned anticlockwise, in degrees."
    },
    {
      "NAME": "spin", "TYPE": "float", "LABEL": "Spin", "DEFAULT": 3, "MIN": 0, "MAX": 60,
      "DESCRIPTION": "How fast it turns, in turns a minute."
    },
    {
      "NAME": "centre", "TYPE": "point2D", "LABEL": "Centre", "DEFAULT": [0.5, 0.5], "MIN": [0, 0], "MAX": [1, 1],
      "DESCRIPTION": "The point it turns about, measured from the bottom left."
    }
  ],
  "PRESETS": {
    "Close up": { "zoom": 3, "spin": 0 },
    "On its side": { "zoom": 1, "rotation": 90, "spin": 0 },
    "Carousel": { "zoom": 0.7, "spin": 15 }
  }
}*/

void main() {
  vec2 shape = RENDERSIZE / max(RENDERSIZE.x, RENDERSIZE.y);
  float angle = radians(rotation + fract(TIME / 60.0) * 360.0);
  vec2 turn = vec2(cos(angle), sin(angle)) / zoom;
  vec2 uv = mat2(turn.x, -turn.y, turn.y, turn.x) * ((isf_FragNormCoord - centre) * shape) / shape + centre;
  // Past its edges the picture is mirrored, since clamping would draw streaks.
  gl_FragColor = IMG_NORM_PIXEL(inputImage, 1.0 - abs(fract(uv * 0.5) * 2.0 - 1.0));
}
