/** Keeps the values of the latest few keys, for work that is asked for several times in a row and then never again. */
export class Recent<Key, Value> {
  private readonly values = new Map<Key, Value>();

  constructor(private readonly most: number) {}

  get(key: Key, make: () => Value): Value {
    let value = this.values.get(key);
    if (value === undefined) {
      value = make();
      if (this.values.size >= this.most) this.values.delete(this.values.keys().next().value as Key);
      this.values.set(key, value);
    }
    return value;
  }
}

/** A function that works out its result once for each object, and keeps it for as long as that object lives. */
export function oncePerObject<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const values = new WeakMap<Key, Value>();
  return (key): Value => {
    if (!values.has(key)) values.set(key, make(key));
    return values.get(key) as Value;
  };
}
