/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Cuts red, green and blue down to a few flat levels each.",
  "CATEGORIES": ["Colour"],
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    {
      "NAME": "steps", "TYPE": "long", "LABEL": "Steps", "DEFAULT": 4, "MIN": 2, "MAX": 16,
      "DESCRIPTION": "How many levels each has, black and full included."
    },
    {
      "NAME": "softness", "TYPE": "float", "LABEL": "Softness", "DEFAULT": 0.15, "MIN": 0.005, "MAX": 1,
      "DESCRIPTION": "How much of each step is a slope, which keeps slow movement from flickering."
    }
  ],
  "PRESETS": {
    "Primaries": { "steps": 2 },
    "Screen print": { "steps": 3, "softness": 0.02 }
  }
}*/

void main() {
  vec4 color = IMG_THIS_PIXEL(inputImage);
  float gaps = float(steps - 1);
  vec4 level = color * gaps;
  gl_FragColor = (floor(level) + smoothstep(-0.5, 0.5, (fract(level) - 0.5) / softness)) / gaps;
}
