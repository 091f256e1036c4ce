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
