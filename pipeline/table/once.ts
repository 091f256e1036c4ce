/** For work on a table or a grid that several analyses need, and that should be done once for each. */
export function once<Given extends object, Result extends object>(
  compute: (given: Given) => Result,
): (given: Given) => Result {
  const known = new WeakMap<Given, Result>();
  return (given) => {
    const result = known.get(given) ?? compute(given);
    known.set(given, result);
    return result;
  };
}
