/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Dives into the old look and pulls back out of the new one.",
  "CATEGORIES": ["Move"],
  "INPUTS": [
    { "NAME": "startImage", "TYPE": "image" },
    { "NAME": "endImage", "TYPE": "image" },
    {
      "NAME": "progress", "TYPE": "float", "LABEL": "Progress", "DEFAULT": 0, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How far the fade has come. The cue sets it."
    },
    {
      "NAME": "depth", "TYPE": "float", "LABEL": "Depth", "DEFAULT": 6, "MIN": 1.5, "MAX": 30,
      "DESCRIPTION": "How many times larger the looks get."
    },
    {
      "NAME": "spin", "TYPE": "float", "LABEL": "Spin", "DEFAULT": 0, "MIN": -180, "MAX": 180,
      "DESCRIPTION": "How far they turn on the way, in degrees."
    }
  ],
  "PRESETS": {
    "Corkscrew": { "spin": 180, "depth": 10 },
    "Nudge": { "depth": 1.8 }
  }
}*/

void main() {
  vec2 shape = RENDERSIZE / max(RENDERSIZE.x, RENDERSIZE.y);
  vec2 p = (isf_FragNormCoord - 0.5) * shape;
  // For the old look and for the new: how far from rest it is.
  vec2 away = vec2(progress, progress - 1.0);
  vec2 size = exp2(-log2(depth) * abs(away));
  vec2 along = cos(radians(spin) * away) * size;
  vec2 across = sin(radians(spin) * away) * size;
  vec4 uv = (p.xyxy * along.xxyy + vec2(p.y, -p.x).xyxy * across.xxyy) / shape.xyxy + 0.5;
  gl_FragColor = mix(IMG_NORM_PIXEL(startImage, uv.xy), IMG_NORM_PIXEL(endImage, uv.zw), smoothstep(0.3, 0.7, progress));
}
