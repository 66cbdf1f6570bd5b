/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Mirrors one wedge of the picture around the centre.",
  "CATEGORIES": ["Geometry"],
  "SPEED_INPUT": "spin",
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    {
      "NAME": "segments", "TYPE": "long", "LABEL": "Segments", "DEFAULT": 6, "MIN": 2, "MAX": 24,
      "DESCRIPTION": "How many mirrored pairs of wedges make the circle."
    },
    {
      "NAME": "rotation", "TYPE": "float", "LABEL": "Rotation", "DEFAULT": 0, "MIN": -180, "MAX": 180,
      "DESCRIPTION": "Which wedge of the picture is shown, in degrees."
    },
    {
      "NAME": "zoom", "TYPE": "float", "LABEL": "Zoom", "DEFAULT": 1, "MIN": 0.25, "MAX": 4,
      "DESCRIPTION": "Above 1 enlarges the picture; below 1 shows more of it."
    },
    {
      "NAME": "spin", "TYPE": "float", "LABEL": "Spin", "DEFAULT": 0, "MIN": 0, "MAX": 30,
      "DESCRIPTION": "How fast the picture turns behind the mirrors, in turns a minute."
    }
  ],
  "PRESETS": {
    "Snowflake": { "segments": 6, "spin": 2, "zoom": 0.6 },
    "Mandala": { "segments": 12, "spin": 4 }
  }
}*/

void main() {
  const float TURN = radians(360.0);
  vec2 shape = RENDERSIZE / max(RENDERSIZE.x, RENDERSIZE.y);
  vec2 p = (isf_FragNormCoord - 0.5) * shape;
  float wedge = TURN / float(segments);
  // The nudge keeps atan defined at the very centre.
  float folded = abs(fract(atan(p.y, p.x + 1e-7) / wedge + 0.5) - 0.5) * wedge;
  float angle = folded + radians(rotation) + TIME * (TURN / 60.0);
  vec2 uv = vec2(cos(angle), sin(angle)) * (length(p) / zoom) / shape + 0.5;
  // Past its edges the picture is mirrored, since clamping would draw streaks.
  gl_FragColor = IMG_NORM_PIXEL(inputImage, 1.0 - abs(fract(uv * 0.5) * 2.0 - 1.0));
}
