/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Lights the outlines in the picture like neon and dims the rest.",
  "CATEGORIES": ["Stylise"],
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    {
      "NAME": "gain", "TYPE": "float", "LABEL": "Gain", "DEFAULT": 2, "MIN": 0.5, "MAX": 10,
      "DESCRIPTION": "How bright the outlines are."
    },
    {
      "NAME": "width", "TYPE": "float", "LABEL": "Width", "DEFAULT": 0.008, "MIN": 0.001, "MAX": 0.05,
      "DESCRIPTION": "How thick they are, as a share of the longer side. Never under a pixel."
    },
    {
      "NAME": "fill", "TYPE": "float", "LABEL": "Fill", "DEFAULT": 0.1, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How much of the picture stays between them."
    }
  ],
  "PRESETS": {
    "Wireframe": { "fill": 0, "width": 0.003, "gain": 5 },
    "Embossed": { "fill": 0.6 },
    "Tubes": { "width": 0.02, "fill": 0 }
  }
}*/

// Colour counts by its alpha, or transparent pixels would bleed into their neighbours.
vec4 lit(vec4 color) {
  return vec4(color.rgb * color.a, color.a);
}

void main() {
  vec2 uv = isf_FragNormCoord;
  vec2 reach = max(floor(width * max(RENDERSIZE.x, RENDERSIZE.y) + 0.5), 1.0) / RENDERSIZE;
  vec4 left = lit(IMG_NORM_PIXEL(inputImage, uv - vec2(reach.x, 0.0)));
  vec4 right = lit(IMG_NORM_PIXEL(inputImage, uv + vec2(reach.x, 0.0)));
  vec4 below = lit(IMG_NORM_PIXEL(inputImage, uv - vec2(0.0, reach.y)));
  vec4 above = lit(IMG_NORM_PIXEL(inputImage, uv + vec2(0.0, reach.y)));
  vec3 across = right.rgb - left.rgb;
  vec3 up = above.rgb - below.rgb;
  float edge = smoothstep(0.1, 1.0, sqrt(dot(across, across) + dot(up, up)) * gain);
  vec3 near = (left + right + below + above).rgb;
  vec4 neon = vec4(near / max(max(near.r, near.g), max(near.b, 1e-3)), 1.0);
  vec4 light = mix(lit(IMG_THIS_PIXEL(inputImage)) * fill, neon, edge);
  gl_FragColor = vec4(light.rgb / max(light.a, 1e-6), light.a);
}
