import { shaderRejected } from './rejection.ts';

/** Gives a variable's value by name, without its `$`. */
export type Variables = (name: string) => number;
export type SizeExpression = (variables: Variables) => number;

const FUNCTIONS = new Map<string, (a: number, b: number) => number>(
  (['floor', 'ceil', 'round', 'abs', 'sqrt', 'min', 'max', 'pow'] as const).map((name) => [
    name,
    (a, b) => Math[name](a, b),
  ]),
);
const SUMS = new Map([
  ['+', (a: number, b: number) => a + b],
  ['-', (a: number, b: number) => a - b],
]);
const PRODUCTS = new Map([
  ['*', (a: number, b: number) => a * b],
  ['/', (a: number, b: number) => a / b],
]);

/** Compiles a pass's `WIDTH` or `HEIGHT`, such as `floor($WIDTH / 4.0)`. */
export function compileSizeExpression(text: string): SizeExpression {
  const tokens: string[] = text.match(/\$?[A-Za-z_]\w*|\d+\.?\d*|\.\d+|\S/g) ?? [];
  const refuse = () => shaderRejected(`The pass size "${text}" is not an arithmetic expression.`);
  const expect = (token: string | undefined) => {
    if (tokens.shift() !== token) throw refuse();
  };

  function chain(operators: typeof SUMS, operand: () => SizeExpression): SizeExpression {
    let result = operand();
    for (let apply; (apply = operators.get(tokens[0] ?? ''));) {
      tokens.shift();
      result = combine(apply, result, operand());
    }
    return result;
  }
  const sum = (): SizeExpression => chain(SUMS, () => chain(PRODUCTS, atom));

  function atom(): SizeExpression {
    const token = tokens.shift() ?? '';
    if (token === '-') return combine(SUMS.get('-')!, () => 0, atom());
    if (token.startsWith('$')) return (variables) => variables(token.slice(1));
    if (/\d/.test(token) && !Number.isNaN(Number(token))) return () => Number(token);
    const call = FUNCTIONS.get(token);
    if (call) expect('(');
    else if (token !== '(') throw refuse();
    const first = sum();
    const second = call && tokens[0] === ',' && tokens.shift() ? sum() : first;
    expect(')');
    return call ? combine(call, first, second) : first;
  }

  const expression = sum();
  expect(undefined);
  return expression;
}

function combine(
  apply: (a: number, b: number) => number,
  a: SizeExpression,
  b: SizeExpression,
): SizeExpression {
  return (variables) => apply(a(variables), b(variables));
}
