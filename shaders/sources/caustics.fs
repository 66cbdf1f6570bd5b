/*{
  "ISFVSN": "2",
  "DESCRIPTION": "A net of light wavers as on the floor of a pool.",
  "CATEGORIES": ["Generator", "Organic"],
  "SPEED_INPUT": "speed",
  "INPUTS": [
    {
      "NAME": "speed", "TYPE": "float", "LABEL": "Speed", "DEFAULT": 1, "MIN": 0, "MAX": 5,
      "DESCRIPTION": "How fast the water moves."
    },
    {
      "NAME": "scale", "TYPE": "float", "LABEL": "Scale", "DEFAULT": 1, "MIN": 0.3, "MAX": 6,
      "DESCRIPTION": "Higher values give a finer net."
    },
    {
      "NAME": "sharpness", "TYPE": "float", "LABEL": "Sharpness", "DEFAULT": 0.5, "MIN": 0, "MAX": 1,
      "DESCRIPTION": "How thin the bright lines are."
    }
  ],
  "PRESETS": {
    "Shallows": { "scale": 2, "sharpness": 0.8 },
    "Deep": { "speed": 0.4, "scale": 0.6, "sharpness": 0.2 },
    "Electric": { "speed": 3.5, "sharpness": 1 }
  }
}*/

void main() {
  // A long canvas holds up to twice as much as a square one, so a small panel stays bold and a wall full.
  float longer = max(RENDERSIZE.x, RENDERSIZE.y);
  float pixel = sqrt(min(longer / min(RENDERSIZE.x, RENDERSIZE.y), 4.0)) / longer;
  vec2 p = (isf_FragNormCoord - 0.5) * RENDERSIZE * pixel;
  vec2 q = p * (7.0 * scale);
  q += 0.7 * sin(q.yx * vec2(0.9, 0.7) + TIME * vec2(0.7, -0.9));
  vec3 swell = sin(vec3(q.x, dot(q, vec2(-0.5, 0.87)), dot(q, vec2(-0.6, -0.9))) + TIME * vec3(0.8, 0.55, -0.4));
  // Light gathers where two swells are level with each other.
  vec2 gaps = (swell.xy - swell.yz * vec2(0.9, -0.9)) * (1.5 + 4.0 * sharpness);
  vec2 lines = 1.0 / (1.0 + gaps * gaps);
  gl_FragColor = vec4(palette(0.12 + 0.4 * (lines.x + lines.y) + 0.08 * (swell.z + lines.x * lines.y)), 1.0);
}
