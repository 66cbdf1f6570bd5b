/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Shows the picture only inside a shape, or only outside it. The rest is clear.",
  "CATEGORIES": ["Mask"],
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    {
      "NAME": "shape", "TYPE": "long", "LABEL": "Shape", "DEFAULT": 0,
      "VALUES": [0, 1, 2], "LABELS": ["Ellipse", "Box", "Diamond"],
      "DESCRIPTION": "The outline."
    },
    {
      "NAME": "size", "TYPE": "point2D", "LABEL": "Size", "DEFAULT": [0.8, 0.8], "MIN": [0.01, 0.01], "MAX": [2, 2],
      "DESCRIPTION": "Its width and height, as shares of the canvas's."
    },
    {
      "NAME": "centre", "TYPE": "point2D", "LABEL": "Centre", "DEFAULT": [0.5, 0.5], "MIN": [0, 0], "MAX": [1, 1],
      "DESCRIPTION": "Where it is, measured from the bottom left."
    },
    {
      "NAME": "softness", "TYPE": "float", "LABEL": "Softness", "DEFAULT": 0.2, "MIN": 0.01, "MAX": 1,
      "DESCRIPTION": "How gradual the edge is."
    },
    {
      "NAME": "invert", "TYPE": "bool", "LABEL": "Invert", "DEFAULT": false,
      "DESCRIPTION": "Shows the outside instead."
    }
  ],
  "PRESETS": {
    "Left half": { "shape": "Box", "centre": [0, 0.5], "size": [1, 2], "softness": 0.01 },
    "Frame": { "shape": "Box", "invert": true, "size": [0.85, 0.7], "softness": 0.02 },
    "Spot": { "size": [0.6, 0.9], "softness": 0.8 }
  }
}*/

void main() {
  vec4 color = IMG_THIS_PIXEL(inputImage);
  vec2 p = abs(isf_FragNormCoord - centre) * 2.0 / size;
  float reach = shape == 0 ? length(p) : shape == 1 ? max(p.x, p.y) : p.x + p.y;
  float outside = smoothstep(1.0 - softness, 1.0, reach);
  gl_FragColor = vec4(color.rgb, color.a * (invert ? outside : 1.0 - outside));
}
