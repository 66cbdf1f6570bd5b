const TERMS = 5;
/** A twentieth of one of 255 levels. The usual gammas, 1.8 to 3, come ten times closer. */
const TOLERANCE = 0.05 / 255;
const CHECKS = 200;

/** Chebyshev's spacing, with the first at 1 so that full stays exactly full. */
const NODES = Array.from({ length: TERMS }, (_, k) => (1 + Math.cos((Math.PI * k) / (TERMS + 0.5))) / 2);

/**
 * Coefficients, lowest first, of a polynomial p for which `level × p(√level)` is `level ^ gamma`, at a third of the
 * cost of a logarithm and an exponential. Nothing if no such polynomial is close enough.
 */
export function gammaCurve(gamma: number): number[] | undefined {
  const curve = Array<number>(TERMS).fill(0);
  for (const node of NODES) {
    // Lagrange's polynomial, which has the right value at this node and is zero at the others.
    let term = [node ** (2 * gamma - 2)];
    for (const other of NODES.filter((one) => one !== node)) {
      term = [...term, 0].map((own, power) => ((term[power - 1] ?? 0) - other * own) / (node - other));
    }
    term.forEach((coefficient, power) => (curve[power]! += coefficient));
  }
  for (let check = 1; check < CHECKS; check++) {
    const root = check / CHECKS;
    const value = curve.reduceRight((sum, coefficient) => sum * root + coefficient) * root * root;
    if (Math.abs(value - root ** (2 * gamma)) > TOLERANCE) return undefined;
  }
  return curve;
}
