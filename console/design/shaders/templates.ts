const source = `/*{
  "DESCRIPTION": "Rings that spread through the palette.",
  "SPEED_INPUT": "speed",
  "INPUTS": [
    { "NAME": "speed", "TYPE": "float", "DEFAULT": 1, "MIN": 0, "MAX": 5 },
    { "NAME": "rings", "TYPE": "float", "DEFAULT": 3, "MIN": 1, "MAX": 12 }
  ]
}*/

// Each input above becomes a control. TIME counts seconds and BEAT beats.
void main() {
  vec2 place = (gl_FragCoord.xy - 0.5 * RENDERSIZE) / RENDERSIZE.y;
  float wave = 0.5 + 0.5 * sin(6.2832 * (length(place) * rings - 0.3 * TIME));
  gl_FragColor = vec4(palette(wave), 1.0);
}
`;

const effect = `/*{
  "DESCRIPTION": "Sways the picture from side to side.",
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    { "NAME": "amount", "TYPE": "float", "DEFAULT": 0.04, "MIN": 0, "MAX": 0.2 }
  ]
}*/

// inputImage is the picture so far. Places in it run from 0 to 1.
void main() {
  vec2 place = isf_FragNormCoord;
  place.x += amount * sin(12.0 * place.y + 2.0 * TIME);
  gl_FragColor = IMG_NORM_PIXEL(inputImage, place);
}
`;

export const TEMPLATES = { source, effect };
