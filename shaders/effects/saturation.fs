/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Drains colours toward grey or makes them stronger.",
  "CATEGORIES": ["Colour"],
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    {
      "NAME": "amount", "TYPE": "float", "LABEL": "Amount", "DEFAULT": 1.5, "MIN": 0, "MAX": 3,
      "DESCRIPTION": "0 is grey, 1 changes nothing, and more strengthens the colours."
    }
  ],
  "PRESETS": {
    "Grey": { "amount": 0 },
    "Vivid": { "amount": 2.2 }
  }
}*/

void main() {
  vec4 color = IMG_THIS_PIXEL(inputImage);
  float luma = dot(color.rgb, vec3(0.2126, 0.7152, 0.0722));
  gl_FragColor = vec4(clamp(mix(vec3(luma), color.rgb, amount), 0.0, 1.0), color.a);
}
