/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Bright parts spill a halo of light.",
  "CATEGORIES": ["Blur"],
  "PASSES": [
    { "TARGET": "across", "WIDTH": "min($WIDTH, 128)", "HEIGHT": "min($HEIGHT, 128)" },
    { "TARGET": "halo", "WIDTH": "min($WIDTH, 128)", "HEIGHT": "min($HEIGHT, 128)" },
    {}
  ],
  "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" },
    {
      "NAME": "amount", "TYPE": "float", "LABEL": "Amount", "DEFAULT": 2, "MIN": 0, "MAX": 4,
      "DESCRIPTION": "How bright the halo is."
    },
    {
      "NAME": "radius", "TYPE": "float", "LABEL": "Radius", "DEFAULT": 0.06, "MIN": 0.005, "MAX": 0.15,
      "DESCRIPTION": "How far it spreads, as a share of the canvas's longer side."
    },
    {
      "NAME": "threshold", "TYPE": "float", "LABEL": "Threshold", "DEFAULT": 0.3, "MIN": 0, "MAX": 0.95,
      "DESCRIPTION": "How bright a part must be to glow."
    }
  ],
  "PRESETS": {
    "Haze": { "threshold": 0, "radius": 0.12, "amount": 0.8 },
    "Neon": { "threshold": 0.2, "radius": 0.03, "amount": 2.5 },
    "Highlights": { "threshold": 0.8, "amount": 3 }
  }
}*/

void main() {
  vec2 uv = isf_FragNormCoord;
  vec2 size = IMG_SIZE(inputImage);
  vec2 spacing = radius / 7.0 * max(size.x, size.y) / size;
  vec3 sum = vec3(0.0);
  // The weights of the 13 taps make a tent, and add up to 49.
  if (PASSINDEX == 0) {
    for (int i = -6; i <= 6; i++) {
      vec4 tap = IMG_NORM_PIXEL(inputImage, uv + vec2(spacing.x * float(i), 0.0));
      vec3 light = tap.rgb * tap.a;
      sum += light * smoothstep(threshold, 0.5 + 0.5 * threshold, max(light.r, max(light.g, light.b))) * float(7 - abs(i));
    }
    gl_FragColor = vec4(sum / 49.0, 1.0);
  } else if (PASSINDEX == 1) {
    for (int i = -6; i <= 6; i++) {
      sum += IMG_NORM_PIXEL(across, uv + vec2(0.0, spacing.y * float(i))).rgb * float(7 - abs(i));
    }
    gl_FragColor = vec4(sum / 49.0, 1.0);
  } else {
    vec4 color = IMG_THIS_PIXEL(inputImage);
    vec3 glow = min(IMG_THIS_PIXEL(halo).rgb * amount, 1.0);
    float alpha = mix(color.a, 1.0, max(glow.r, max(glow.g, glow.b)));
    gl_FragColor = vec4(mix(color.rgb * color.a, vec3(1.0), glow) / max(alpha, 1e-6), alpha);
  }
}
