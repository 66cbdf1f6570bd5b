/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Ripples from two wandering points add up and cancel in sweeping bands.",
  "CATEGORIES": ["Generator", "Geometric"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast the points wander and the ripples spread."
    },
    {
      "NAME": "count", "TYPE": "float", "LABEL": "Count", "DEFAULT": 2.3, "MIN": 1, "MAX": 32,
      "DESCRIPTION": "How many ripples fit across a square canvas."
    },
    {
      "NAME": "contrast", "TYPE": "float", "LABEL": "Contrast", "DEFAULT": 0.5, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "Higher values sharpen the bands."
    }
  ],
  "PRESETS": {
    "Op art": { "count": 8, "contrast": 1, "speed": 0.5 },
    "Swell": { "count": 1.2, "contrast": 0.1 }
  }
}*/

void main() {
  // A long canvas holds up to twice as much as a square one, so a small panel stays bold and a wall full.
  float longer = max(RENDERSIZE.x, RENDERSIZE.y);
  float pixel = sqrt(min(longer / min(RENDERSIZE.x, RENDERSIZE.y), 4.0)) / longer;
  vec2 p = (isf_FragNormCoord - 0.5) * RENDERSIZE * pixel;
  vec4 phase = fract(TIME * vec4(0.037, 0.053, 0.029, 0.047) + vec4(0.1, 0.3, 0.6, 0.85));
  vec4 points = (smoothstep(0.0, 1.0, abs(phase * 2.0 - 1.0)) - 0.5) * vec4(0.8, 0.35, 0.8, 0.35);
  vec2 reach = vec2(distance(p, points.xy), distance(p, points.zw));
  vec2 ripples = smoothstep(0.0, 1.0, abs(fract(reach * count - TIME * 0.5) * 2.0 - 1.0)) * 2.0 - 1.0;
  float light = smoothstep(-1.0, 1.0, (ripples.x * ripples.y + 0.15) * (1.2 + 6.0 * contrast * contrast));
  gl_FragColor = vec4(palette(0.58 + 0.21 * (ripples.x + ripples.y)) * light, 1.0);
}
