/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Pulls red and blue apart from green, leaving coloured fringes.",
  "CATEGORIES": ["Stylise"],
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    {
      "NAME": "amount", "TYPE": "float", "LABEL": "Amount", "DEFAULT": 0.03, "MIN": 0, "MAX": 0.2,
      "DESCRIPTION": "How far red and blue move, as a share of the canvas."
    },
    {
      "NAME": "angle", "TYPE": "float", "LABEL": "Angle", "DEFAULT": 0, "MIN": -180, "MAX": 180,
      "DESCRIPTION": "Which way red moves, in degrees: 0 is to the right, 90 upward."
    },
    {
      "NAME": "kick", "TYPE": "float", "LABEL": "Kick", "DEFAULT": 0, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "At 1 the colours fly apart on each beat and close before the next."
    }
  ],
  "PRESETS": {
    "Fringe": { "amount": 0.01 },
    "Kick": { "amount": 0.1, "kick": 1 },
    "Triple": { "amount": 0.15 }
  }
}*/

// Colour counts by its alpha, or transparent pixels would bleed into their neighbours.
vec4 lit(vec4 color) {
  return vec4(color.rgb * color.a, color.a);
}

void main() {
  vec2 heading = vec2(cos(radians(angle)), sin(radians(angle)));
  vec2 shift = heading * amount * (1.0 - kick * smoothstep(0.0, 0.7, fract(BEAT)));
  vec4 red = lit(IMG_NORM_PIXEL(inputImage, isf_FragNormCoord - shift));
  vec4 green = lit(IMG_THIS_PIXEL(inputImage));
  vec4 blue = lit(IMG_NORM_PIXEL(inputImage, isf_FragNormCoord + shift));
  float alpha = max(red.a, max(green.a, blue.a));
  gl_FragColor = vec4(vec3(red.r, green.g, blue.b) / max(alpha, 1e-6), alpha);
}
