/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Drops land at random and send out ripples that cross. Clear where the water is still.",
  "CATEGORIES": ["Generator", "Organic"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How often drops land, and how fast they spread."
    },
    {
      "NAME": "size", "TYPE": "float", "LABEL": "Size", "DEFAULT": 0.45, "MIN": 0.15, "MAX": 1,
      "DESCRIPTION": "How far a ripple travels, as a share of the longer side."
    },
    {
      "NAME": "rings", "TYPE": "float", "LABEL": "Rings", "DEFAULT": 2, "MIN": 1, "MAX": 6,
      "DESCRIPTION": "How many rings follow each drop."
    }
  ],
  "PRESETS": {
    "Pond": { "speed": 0.4, "size": 0.7, "rings": 4 },
    "Patter": { "speed": 2.5, "size": 0.22, "rings": 1 }
  }
}*/

void main() {
  vec2 shape = RENDERSIZE / max(RENDERSIZE.x, RENDERSIZE.y);
  vec4 life = TIME * 0.35 + vec4(0.05, 0.3, 0.55, 0.8);
  uvec4 hash = uvec4(ivec4(life) * 4 + ivec4(1, 2, 3, 4)) * 2654435761u;
  vec4 lot = vec4(ivec4((hash ^ (hash >> 15u)) * 2246822519u >> 8u)) / 16777216.0;
  vec4 x = (isf_FragNormCoord.x - vec4(0.05, 0.5, 0.25, 0.7) - lot * 0.25) * shape.x;
  vec4 y = (isf_FragNormCoord.y - 0.2 - fract(lot * 61.0) * 0.6) * shape.y;
  vec4 age = fract(life);
  vec4 behind = clamp((age * (1.6 - 0.6 * age) - sqrt(x * x + y * y) / size) * 1.5, 0.0, 1.0);
  vec4 crests = 1.0 - smoothstep(0.0, 0.85, abs(fract(behind * rings) * 2.0 - 1.0));
  vec4 glow = crests * (1.0 - behind * behind) * (1.0 - age * age);
  float total = dot(glow, vec4(1.0));
  gl_FragColor = vec4(palette(dot(glow, 0.35 + 0.65 * fract(lot * 23.0)) / (total + 1e-5)), total * 1.2);
}
