/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Slices of the picture jump sideways and swap colours in time with the music.",
  "CATEGORIES": ["Distort", "Beat"],
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    {
      "NAME": "amount", "TYPE": "float", "LABEL": "Amount", "DEFAULT": 0.4, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How many slices jump, and how far."
    },
    {
      "NAME": "slices", "TYPE": "long", "LABEL": "Slices", "DEFAULT": 9, "MIN": 1, "MAX": 64,
      "DESCRIPTION": "How many slices lie above each other."
    },
    {
      "NAME": "beats", "TYPE": "float", "LABEL": "Beats", "DEFAULT": 0.5, "MIN": 0.25, "MAX": 8,
      "DESCRIPTION": "How many beats a jump lasts."
    }
  ],
  "PRESETS": {
    "Bad cable": { "amount": 0.2, "slices": 31, "beats": 0.25 },
    "Meltdown": { "amount": 1 },
    "Cut up": { "amount": 0.8, "slices": 3, "beats": 1 }
  }
}*/

void main() {
  float jump = floor(BEAT / beats);
  float slice = floor(isf_FragNormCoord.y * float(slices));
  float piece = floor(isf_FragNormCoord.x * 2.0 + chance(slice, jump).x);
  vec4 lot = chance(slice * 3.0 + piece + 99.0, jump);
  float shift = lot.x < amount ? (lot.y - 0.5) * amount : 0.0;
  vec4 color = IMG_NORM_PIXEL(inputImage, vec2(fract(isf_FragNormCoord.x + shift), isf_FragNormCoord.y));
  gl_FragColor = lot.x < amount * 0.3 ? color.gbra : color;
}
