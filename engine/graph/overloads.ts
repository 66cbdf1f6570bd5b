import type { AstNode, Program } from '@shaderfrog/glsl-parser/ast/index.js';
import { generate } from '@shaderfrog/glsl-parser/index.js';
import { LINE_MARK } from './preprocess.ts';

/** The result and parameters of GLSL's float functions. `T` stands for float and each vector, `M` for each matrix. */
const FORMS = Object.entries({
  'T T':
    'radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp log exp2 log2 sqrt ' +
    'inversesqrt abs sign floor ceil trunc round fract normalize',
  'T T T': 'atan pow mod min max step reflect',
  'T T float': 'mod min max',
  'T float T': 'step',
  'T T T T': 'clamp mix smoothstep faceforward',
  'T T T float': 'mix refract',
  'T T float float': 'clamp',
  'T float float T': 'smoothstep',
  'float T': 'length',
  'float T T': 'distance dot',
  'vec3 vec3 vec3': 'cross',
  'M M': 'inverse transpose',
  'float M': 'determinant',
}).map(([form, names]) => ({ form, names: names.split(' ') }));
const SIZES = [['float', 'mat2'], ...[2, 3, 4].map((size) => [`vec${size}`, `mat${size}`])] as [
  string,
  string,
][];

/** The name and parameter types of each function that the shader defines, as written. */
export function signaturesOf({ program }: Program): { name: string; types: string[] }[] {
  const typeOf = (node: AstNode) => generate(node).replace(LINE_MARK, '').trim();
  return program.flatMap((node) => {
    if (node.type !== 'function') return [];
    const { header, parameters = [] } = node.prototype;
    const types = parameters.map(({ specifier }) => typeOf(specifier)).filter((type) => type !== 'void');
    return { name: header.name.identifier, types };
  });
}

/**
 * A shader may add to a built-in function and still call the original. Calls with as many arguments as its own
 * version takes go to the renamed function, so that needs the original's other forms too.
 */
export function forwardedBuiltIns(program: Program): string {
  const own = signaturesOf(program);
  const taken = new Set(own.map(({ name, types }) => [name, ...types].join()));
  const forwards: string[] = [];
  for (const { name, types: ownTypes } of own) {
    const forms = FORMS.filter(({ names }) => names.includes(name)).flatMap(({ form }) =>
      SIZES.map(([vector, matrix]) => form.replaceAll('T', vector).replaceAll('M', matrix).split(' ')),
    );
    for (const [result, ...types] of forms) {
      const signature = [name, ...types].join();
      if (types.length !== ownTypes.length || taken.has(signature)) continue;
      taken.add(signature);
      const parameters = types.map((type, index) => `${type} p${index}`).join();
      forwards.push(
        `${result} $u${name}(${parameters}) { return ${name}(${types.map((_, i) => `p${i}`).join()}); }\n`,
      );
    }
  }
  return forwards.join('');
}
