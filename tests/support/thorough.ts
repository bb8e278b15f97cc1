/** `THOROUGH=1` tries every core in every setting, where a sample stands for them otherwise. */
export const THOROUGH = Boolean(process.env.THOROUGH);

/** Leaves out the items that `wanted` refuses, unless the run is thorough. */
export function sampled<Item>(
  items: readonly Item[],
  wanted: (item: Item, index: number) => boolean,
) {
  return items.filter((item, index) => THOROUGH || wanted(item, index));
}
