/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Softens the picture with a Gaussian blur.",
  "CATEGORIES": ["Blur"],
  "PASSES": [{ "TARGET": "across" }, {}],
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    {
      "NAME": "radius", "TYPE": "float", "LABEL": "Radius", "DEFAULT": 0.02, "MIN": 0, "MAX": 0.1,
      "DESCRIPTION": "How far light spreads, as a share of the canvas's longer side."
    }
  ],
  "PRESETS": {
    "Soft": { "radius": 0.008 },
    "Frosted": { "radius": 0.06 }
  }
}*/

// A bell curve over nine taps, two standard deviations to each side.
const float WEIGHT_AT_CENTRE = 0.2042;
const vec4 WEIGHTS = vec4(0.1802, 0.1238, 0.0663, 0.0276);

// Colour counts by its alpha, or transparent pixels would bleed into their neighbours.
vec4 weigh(vec4 color, float weight) {
  return vec4(color.rgb, 1.0) * (color.a * weight);
}

void main() {
  vec2 uv = isf_FragNormCoord;
  vec2 spacing = 0.25 * radius * max(RENDERSIZE.x, RENDERSIZE.y) / RENDERSIZE;
  vec4 sum;
  if (PASSINDEX == 0) {
    vec2 stride = vec2(spacing.x, 0.0);
    sum = weigh(IMG_NORM_PIXEL(inputImage, uv), WEIGHT_AT_CENTRE);
    for (int i = 0; i < 4; i++) {
      vec2 offset = stride * float(i + 1);
      sum += weigh(IMG_NORM_PIXEL(inputImage, uv + offset), WEIGHTS[i]);
      sum += weigh(IMG_NORM_PIXEL(inputImage, uv - offset), WEIGHTS[i]);
    }
  } else {
    vec2 stride = vec2(0.0, spacing.y);
    sum = weigh(IMG_NORM_PIXEL(across, uv), WEIGHT_AT_CENTRE);
    for (int i = 0; i < 4; i++) {
      vec2 offset = stride * float(i + 1);
      sum += weigh(IMG_NORM_PIXEL(across, uv + offset), WEIGHTS[i]);
      sum += weigh(IMG_NORM_PIXEL(across, uv - offset), WEIGHTS[i]);
    }
  }
  gl_FragColor = vec4(sum.rgb / max(sum.a, 1e-6), sum.a);
}
