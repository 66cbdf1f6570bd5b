/*{
  "ISFVSN": "2",
  "DESCRIPTION": "A straight edge crosses the canvas with the new look behind it.",
  "CATEGORIES": ["Wipe"],
  "INPUTS": [
    { "NAME": "startImage", "TYPE": "image" },
    { "NAME": "endImage", "TYPE": "image" },
    {
      "NAME": "progress", "TYPE": "float", "LABEL": "Progress", "DEFAULT": 0, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How far the fade has come. The cue sets it."
    },
    {
      "NAME": "angle", "TYPE": "float", "LABEL": "Angle", "DEFAULT": 0, "MIN": -180, "MAX": 180,
      "DESCRIPTION": "Direction of travel in degrees: 0 is to the right, 90 upward."
    },
    {
      "NAME": "softness", "TYPE": "float", "LABEL": "Softness", "DEFAULT": 0.15, "MIN": 0.005, "MAX": 1,
      "DESCRIPTION": "How wide the edge is."
    },
    {
      "NAME": "fromCentre", "TYPE": "bool", "LABEL": "From centre", "DEFAULT": false,
      "DESCRIPTION": "Opens both ways from the middle, like curtains."
    }
  ],
  "PRESETS": {
    "Curtains": { "fromCentre": true },
    "Upward": { "angle": 90 },
    "Soft diagonal": { "angle": -35, "softness": 0.7 }
  }
}*/

void main() {
  vec2 heading = vec2(cos(radians(angle)), sin(radians(angle)));
  // From 0 to 1 across the canvas, whatever the angle.
  float along = dot(isf_FragNormCoord - 0.5, heading) / (abs(heading.x) + abs(heading.y)) + 0.5;
  along = fromCentre ? abs(along * 2.0 - 1.0) : along;
  float shown = 1.0 - smoothstep(0.0, softness, along + softness - progress * (1.0 + softness));
  gl_FragColor = mix(IMG_THIS_PIXEL(startImage), IMG_THIS_PIXEL(endImage), shown);
}
