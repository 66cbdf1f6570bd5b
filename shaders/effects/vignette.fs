/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Darkens the picture toward its corners.",
  "CATEGORIES": ["Stylise"],
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    {
      "NAME": "amount", "TYPE": "float", "LABEL": "Amount", "DEFAULT": 0.8, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How dark the outside gets."
    },
    {
      "NAME": "radius", "TYPE": "float", "LABEL": "Radius", "DEFAULT": 0.4, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "Where darkening starts: 0 is the centre and 1 a corner."
    },
    {
      "NAME": "softness", "TYPE": "float", "LABEL": "Softness", "DEFAULT": 0.6, "MIN": 0.01, "MAX": 1,
      "DESCRIPTION": "How far it takes to reach full darkness, on the scale of the radius."
    }
  ],
  "PRESETS": {
    "Gentle": { "amount": 0.5 },
    "Porthole": { "amount": 1, "radius": 0.35, "softness": 0.25 }
  }
}*/

void main() {
  vec4 color = IMG_THIS_PIXEL(inputImage);
  vec2 p = (isf_FragNormCoord * 2.0 - 1.0) * RENDERSIZE;
  float reach = sqrt(dot(p, p) / dot(RENDERSIZE, RENDERSIZE));
  gl_FragColor = vec4(color.rgb * (1.0 - amount * smoothstep(radius, radius + softness, reach)), color.a);
}
