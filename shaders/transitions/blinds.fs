/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Slats turn over one after another to show the new look.",
  "CATEGORIES": ["Wipe"],
  "INPUTS": [
    { "NAME": "startImage", "TYPE": "image" },
    { "NAME": "endImage", "TYPE": "image" },
    {
      "NAME": "progress", "TYPE": "float", "LABEL": "Progress", "DEFAULT": 0, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How far the fade has come. The cue sets it."
    },
    {
      "NAME": "count", "TYPE": "long", "LABEL": "Count", "DEFAULT": 8, "MIN": 2, "MAX": 64,
      "DESCRIPTION": "How many slats there are."
    },
    {
      "NAME": "angle", "TYPE": "float", "LABEL": "Angle", "DEFAULT": 0, "MIN": -180, "MAX": 180,
      "DESCRIPTION": "Direction of travel in degrees: 0 is to the right, 90 upward."
    },
    {
      "NAME": "stagger", "TYPE": "float", "LABEL": "Stagger", "DEFAULT": 0.4, "MIN": 0, "MAX": 0.9,
      "DESCRIPTION": "How much later the last slat turns than the first."
    },
    {
      "NAME": "softness", "TYPE": "float", "LABEL": "Softness", "DEFAULT": 0.08, "MIN": 0.005, "MAX": 1,
      "DESCRIPTION": "How wide each slat's edge is."
    }
  ],
  "PRESETS": {
    "Venetian": { "angle": -90, "stagger": 0 },
    "Dominoes": { "count": 16, "stagger": 0.8 }
  }
}*/

void main() {
  vec2 heading = vec2(cos(radians(angle)), sin(radians(angle)));
  // From 0 to 1 across the canvas, whatever the angle.
  float along = dot(isf_FragNormCoord - 0.5, heading) / (abs(heading.x) + abs(heading.y)) + 0.5;
  along = mix(fract(along * float(count)), floor(along * float(count)) / float(count), stagger);
  float shown = 1.0 - smoothstep(0.0, softness, along + softness - progress * (1.0 + softness));
  gl_FragColor = mix(IMG_THIS_PIXEL(startImage), IMG_THIS_PIXEL(endImage), shown);
}
