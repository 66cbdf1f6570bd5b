/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Cells of colour jostle like living stained glass. Clear along the walls between them.",
  "CATEGORIES": ["Generator", "Organic"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast the cells move."
    },
    {
      "NAME": "count", "TYPE": "float", "LABEL": "Count", "DEFAULT": 2.6, "MIN": 1, "MAX": 20,
      "DESCRIPTION": "How many cells fit across a square canvas."
    },
    {
      "NAME": "walls", "TYPE": "float", "LABEL": "Walls", "DEFAULT": 0.3, "MIN": 0.02, "MAX": 1,
      "DESCRIPTION": "How wide and soft the walls are."
    }
  ],
  "PRESETS": {
    "Stained glass": { "speed": 0.3, "count": 5, "walls": 0.12 },
    "Microscope": { "count": 1.8, "walls": 0.6 },
    "Foam": { "speed": 2, "count": 9 }
  }
}*/

// A row of three cells: the squared distance to each nucleus, and each one's colour.
void row(vec2 grid, float offset, out vec3 reach, out vec3 shade) {
  ivec2 cell = ivec2(floor(grid + vec2(0.0, offset)));
  uvec3 hash = uvec3(ivec3(100, 101, 102) + cell.x + cell.y * 7919) * 2654435761u;
  shade = vec3(ivec3((hash ^ (hash >> 15u)) * 2246822519u >> 8u)) / 16777216.0;
  vec3 x = smoothstep(0.0, 1.0, abs(fract(shade * 17.0 + fract(TIME * 0.13)) * 2.0 - 1.0));
  vec3 y = smoothstep(0.0, 1.0, abs(fract(shade * 59.0 + fract(TIME * 0.09)) * 2.0 - 1.0));
  x = x * 0.7 + vec3(-0.85, 0.15, 1.15) - fract(grid.x);
  y = y * 0.7 + 0.15 + offset - fract(grid.y);
  reach = x * x + y * y;
}

void main() {
  // A long canvas holds up to twice as much as a square one, so a small panel stays bold and a wall full.
  float longer = max(RENDERSIZE.x, RENDERSIZE.y);
  float pixel = sqrt(min(longer / min(RENDERSIZE.x, RENDERSIZE.y), 4.0)) / longer;
  vec2 p = (isf_FragNormCoord - 0.5) * RENDERSIZE * pixel;
  vec2 grid = p * count + vec2(TIME * 0.0625, 0.5);
  vec3 below, level, above, belowShade, levelShade, aboveShade;
  row(grid, -1.0, below, belowShade);
  row(grid, 0.0, level, levelShade);
  row(grid, 1.0, above, aboveShade);
  // The nearest and the next in each column, then among the columns.
  vec3 first = min(min(below, level), above);
  vec3 second = max(min(below, level), min(max(below, level), above));
  vec3 shades = mix(mix(belowShade, levelShade, equal(level, first)), aboveShade, equal(above, first));
  float nearest = min(min(first.x, first.y), first.z);
  float middle = max(min(first.x, first.y), min(max(first.x, first.y), first.z));
  float next = min(min(middle, second.x), min(second.y, second.z));
  float shade = first.x == nearest ? shades.x : first.y == nearest ? shades.y : shades.z;
  float inside = smoothstep(0.0, walls, sqrt(next) - sqrt(nearest));
  gl_FragColor = vec4(palette(0.25 + 0.75 * shade - 0.2 * nearest), inside);
}
