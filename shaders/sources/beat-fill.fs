/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Each new colour of the palette wipes over the last, in time with the music.",
  "CATEGORIES": ["Generator", "Beat", "Colour"],
  "INPUTS": [
    {
      "NAME": "beats", "TYPE": "float", "LABEL": "Beats", "DEFAULT": 2, "MIN": 0.5, "MAX": 32,
      "DESCRIPTION": "How many beats a wipe takes."
    },
    {
      "NAME": "angle", "TYPE": "float", "LABEL": "Angle", "DEFAULT": 0, "MIN": -180, "MAX": 180,
      "DESCRIPTION": "Direction of travel in degrees: 0 is to the right, 90 upward."
    },
    {
      "NAME": "fromCentre", "TYPE": "bool", "LABEL": "From centre", "DEFAULT": false,
      "DESCRIPTION": "Wipes outward both ways from the middle."
    },
    {
      "NAME": "shadow", "TYPE": "float", "LABEL": "Shadow", "DEFAULT": 0.4, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How far a colour dims before the next covers it."
    }
  ],
  "PRESETS": {
    "Curtains": { "fromCentre": true, "beats": 1 },
    "Rising": { "angle": 90, "beats": 4 },
    "Flat": { "shadow": 0, "beats": 4 }
  }
}*/

void main() {
  vec2 heading = vec2(cos(radians(angle)), sin(radians(angle)));
  // From 0 to 1 across the canvas, whatever the angle.
  float along = dot(isf_FragNormCoord - 0.5, heading) / (abs(heading.x) + abs(heading.y)) + 0.5;
  float since = BEAT / beats - (fromCentre ? abs(along * 2.0 - 1.0) : along);
  float age = fract(since);
  vec2 shades = 0.25 + 0.75 * fract((floor(since) - vec2(1.0, 0.0)) * 0.382);
  vec3 fresh = palette(shades.y) * (1.0 - shadow * age);
  gl_FragColor = vec4(mix(palette(shades.x) * (1.0 - shadow), fresh, smoothstep(0.0, 0.04, age)), 1.0);
}
