/** JavaScript's array methods, written in the subset. Each call of one is compiled from here like any other code. */

type Items = { readonly length: number; [index: number]: unknown };

/** A negative index counts from the end. */
function within(index: number, length: number): number {
  return index < 0 ? Math.max(length + index, 0) : Math.min(index, length);
}

export function fill(this: Items, value: unknown, start = 0, end = this.length): Items {
  const stop = within(end, this.length);
  for (let index = within(start, this.length); index < stop; index++) this[index] = value;
  return this;
}

export function set(this: Items, source: Items, offset = 0): void {
  if (offset < 0 || offset + source.length > this.length) throw new RangeError('offset is out of bounds');
  for (let index = 0; index < source.length; index++) this[offset + index] = source[index];
}

export function copyWithin(this: Items, target: number, start = 0, end = this.length): Items {
  const to = within(target, this.length);
  const from = within(start, this.length);
  const count = Math.min(within(end, this.length) - from, this.length - to);
  if (to < from) for (let index = 0; index < count; index++) this[to + index] = this[from + index];
  else for (let index = count - 1; index >= 0; index--) this[to + index] = this[from + index];
  return this;
}

export function indexOf(this: Items, value: unknown, start = 0): number {
  for (let index = within(start, this.length); index < this.length; index++) {
    if (this[index] === value) return index;
  }
  return -1;
}

export function includes(this: Items, value: unknown, start = 0): boolean {
  for (let index = within(start, this.length); index < this.length; index++) {
    if (this[index] === value) return true;
  }
  return false;
}
