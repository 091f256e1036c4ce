/** Φ(x), by the series x + x³/3 + x⁵/(3·5) + ... (Abramowitz and Stegun 26.2.11). Its error is under 1e-14. */
export function normalCdf(x: number): number {
  if (Math.abs(x) > 8) return x < 0 ? 0 : 1;
  let sum = x;
  for (let term = x, odd = 3; Math.abs(term) > 1e-17; odd += 2) {
    term *= (x * x) / odd;
    sum += term;
  }
  return Math.min(1, Math.max(0, 0.5 + (sum * Math.exp((-x * x) / 2)) / Math.sqrt(2 * Math.PI)));
}

/** Each of Newton's steps doubles the digits that are right, so after one this small all are. */
const LAST_STEP = 1e-9;

const knownQuantiles = new Map<string, number>();

/** The quantile of the standard normal, for a probability above one half. */
export function normalQuantile(probability: number): number {
  return remembered(`${probability}`, () => solve(normalCdf, probability, 8));
}

/** The quantile of Student's t, for a probability above one half and whole degrees of freedom. */
export function tQuantile(probability: number, freedom: number): number {
  return remembered(`${probability} ${freedom}`, () => {
    // The mass is concave in the angle, so Newton's steps rise to the answer and never pass it.
    let angle = 0;
    for (let step = 1; step > LAST_STEP * angle; angle += step) {
      const { mass, slope } = centralMass(angle, freedom);
      step = (2 * probability - 1 - mass) / slope;
    }
    return Math.sqrt(freedom) * Math.tan(angle);
  });
}

/** P(|T| > t), for whole degrees of freedom. */
export function tTails(t: number, freedom: number): number {
  return Math.max(0, 1 - centralMass(Math.atan(Math.abs(t) / Math.sqrt(freedom)), freedom).mass);
}

function remembered(key: string, compute: () => number): number {
  const quantile = knownQuantiles.get(key) ?? compute();
  knownQuantiles.set(key, quantile);
  return quantile;
}

/** Where a rising function reaches the target between 0 and `most`, by bisection. */
function solve(rising: (x: number) => number, target: number, most: number): number {
  let [low, high] = [0, most];
  for (let step = 0; step < 56; step++) {
    const middle = (low + high) / 2;
    if (rising(middle) < target) low = middle;
    else high = middle;
  }
  return low;
}

/** P(|T| < √freedom · tan(angle)), which is a finite sum (Abramowitz and Stegun 26.7.3 and 26.7.4), and its derivative. */
function centralMass(angle: number, freedom: number): { mass: number; slope: number } {
  const cosine = Math.cos(angle);
  const isOdd = freedom % 2 === 1;
  let sum = 0;
  let term = isOdd ? cosine : 1;
  for (let power = freedom % 2; power <= freedom - 2 && term > 1e-20; power += 2) {
    sum += term;
    term *= (cosine * cosine * (power + 1)) / (power + 2);
  }
  const [mass, slope] = [Math.sin(angle) * sum, (freedom * term) / cosine];
  return isOdd ? { mass: (2 / Math.PI) * (angle + mass), slope: (2 / Math.PI) * slope } : { mass, slope };
}
