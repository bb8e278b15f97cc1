/** Keeps what is worked out once for a trace or a recording, for as long as that lives. */
export function cached<Key extends object, Rest extends unknown[], Value>(
  compute: (key: Key, ...rest: Rest) => Value,
): (key: Key, ...rest: Rest) => Value {
  const values = new WeakMap<Key, Value>();
  return (key, ...rest) => {
    if (!values.has(key)) values.set(key, compute(key, ...rest));
    return values.get(key) as Value;
  };
}
