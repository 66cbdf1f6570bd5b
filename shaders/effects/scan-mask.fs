/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Shows the picture through moving slits. The rest is clear.",
  "CATEGORIES": ["Mask"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 8,
      "DESCRIPTION": "How fast the slits move: at 1, one passes every two seconds."
    },
    {
      "NAME": "count", "TYPE": "float", "LABEL": "Count", "DEFAULT": 2, "MIN": 0.5, "MAX": 64,
      "DESCRIPTION": "How many slits there are."
    },
    {
      "NAME": "width", "TYPE": "float", "LABEL": "Width", "DEFAULT": 0.5, "MIN": 0.05, "MAX": 1,
      "DESCRIPTION": "The share of the canvas that shows."
    },
    {
      "NAME": "softness", "TYPE": "float", "LABEL": "Softness", "DEFAULT": 0.5, "MIN": 0.01, "MAX": 1,
      "DESCRIPTION": "How gradual their edges are."
    },
    {
      "NAME": "angle", "TYPE": "float", "LABEL": "Angle", "DEFAULT": 0, "MIN": -180, "MAX": 180,
      "DESCRIPTION": "Direction of travel in degrees: 0 is to the right, 90 upward."
    }
  ],
  "PRESETS": {
    "Lighthouse": { "count": 1, "width": 0.3, "softness": 1 },
    "Blinds": { "count": 7, "angle": -90, "softness": 0.1 },
    "Shutter": { "count": 8, "speed": 4, "softness": 0.05 }
  }
}*/

void main() {
  vec4 color = IMG_THIS_PIXEL(inputImage);
  vec2 heading = vec2(cos(radians(angle)), sin(radians(angle)));
  // From 0 to 1 across the canvas, whatever the angle.
  float along = dot(isf_FragNormCoord - 0.5, heading) / (abs(heading.x) + abs(heading.y)) + 0.5;
  float off = abs(fract(along * count - TIME * 0.5) * 2.0 - 1.0);
  gl_FragColor = vec4(color.rgb, color.a * (1.0 - smoothstep(-1.0, 1.0, (off - width) / (softness * width))));
}
