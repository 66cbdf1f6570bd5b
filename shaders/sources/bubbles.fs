/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Bubbles of many sizes wobble upward, small ones behind large ones. Clear between them.",
  "CATEGORIES": ["Generator", "Particles"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast they rise."
    },
    {
      "NAME": "count", "TYPE": "float", "LABEL": "Count", "DEFAULT": 2.2, "MIN": 1, "MAX": 24,
      "DESCRIPTION": "How many of the large ones fit across a square canvas."
    },
    {
      "NAME": "hollow", "TYPE": "float", "LABEL": "Hollow", "DEFAULT": 0.5, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "0 gives solid discs and 1 only their rims."
    }
  ],
  "PRESETS": {
    "Champagne": { "count": 9, "speed": 2.5, "hollow": 0.2 },
    "Bokeh": { "speed": 0.3, "hollow": 0 },
    "Soap": { "hollow": 1, "speed": 0.6, "count": 3 }
  }
}*/

// The light and the colour of the bubble in this cell of a column.
vec2 bubble(vec2 grid) {
  vec4 column = chance(floor(grid.x), 0.0);
  float rise = grid.y - TIME * (0.35 + 0.45 * column.x) + column.y;
  vec4 own = chance(floor(grid.x), floor(rise));
  float radius = 0.28 + 0.2 * own.x;
  float wobble = (smoothstep(0.0, 1.0, abs(fract(TIME * 0.4 + own.y) * 2.0 - 1.0)) * 2.0 - 1.0) * (0.5 - radius);
  vec2 off = (fract(vec2(grid.x, rise)) - vec2(0.5 + wobble, 0.5)) / radius;
  float reach = dot(off, off);
  float light = (1.0 - smoothstep(0.7, 1.05, reach)) * (1.0 - hollow * (1.0 - smoothstep(0.1, 0.7, reach)));
  return vec2(light, 0.35 + 0.55 * own.z + 0.1 * (off.y - off.x));
}

void main() {
  // A long canvas holds up to twice as much as a square one, so a small panel stays bold and a wall full.
  float longer = max(RENDERSIZE.x, RENDERSIZE.y);
  float pixel = sqrt(min(longer / min(RENDERSIZE.x, RENDERSIZE.y), 4.0)) / longer;
  vec2 p = (isf_FragNormCoord - 0.5) * RENDERSIZE * pixel;
  vec2 near = bubble(p * count + 40.0);
  vec2 far = bubble(p * count * 1.7 + 200.3);
  float behind = far.x * 0.45 * (1.0 - near.x);
  gl_FragColor = vec4(palette(mix(far.y, near.y, near.x / (near.x + behind + 1e-5))), near.x + behind);
}
