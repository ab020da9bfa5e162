import { types } from 'node:util';
import type ts from 'typescript';
import { excerpt, refuse } from '../source.ts';
import { Slot } from './slot.ts';
import { anyOf, INT16, INT32, isObject, just, range, UINT32, type Value } from './value.ts';

const MAX_OBJECTS = 5000;
const MAX_ELEMENTS = 2 ** 22;

export type Items = ArrayLike<unknown> & Iterable<unknown>;

/** What each kind of typed array can hold. */
const ELEMENT_BOUNDS: Readonly<Record<string, Value>> = {
  Int8Array: range(-0x80, 0x7f),
  Uint8Array: range(0, 0xff),
  Int16Array: INT16,
  Uint16Array: range(0, 0xffff),
  Int32Array: INT32,
  Uint32Array: UINT32,
};

export function isArray(item: unknown): item is Items {
  return Array.isArray(item) || types.isTypedArray(item);
}

/** Nothing for a plain array, which holds whatever it is given. */
export function elementBounds(array: object): Value | undefined {
  return types.isTypedArray(array) ? ELEMENT_BOUNDS[array[Symbol.toStringTag]] : undefined;
}

export interface Field {
  readonly slot: Slot;
  readonly initial: unknown;
  /** The object itself, or the prototype that it has the field from. */
  readonly owner: object;
}

/** The objects that construction left behind, as far as the analysis has come across them. */
export class Heap {
  /** The names of the fields that lead to each object. */
  private readonly paths = new Map<object, readonly string[]>();
  private readonly scopes = new Set<object>();
  private readonly fields = new Map<object, Map<string, Field>>();
  /** By plain array, or by the buffer of typed arrays, since views of one buffer change each other. */
  private readonly elements = new Map<object, { slot: Slot; views: Set<Items> }>();

  addScope(scope: object, name: string): void {
    this.scopes.add(scope);
    this.name(scope, [name]);
  }

  isScope(object: object): boolean {
    return this.scopes.has(object);
  }

  /** Names an object and those inside it, each by the shortest way there. */
  name(item: unknown, path: readonly string[]): void {
    const queue: [unknown, readonly string[]][] = [[item, path]];
    for (const [next, nextPath] of queue) {
      if (!isObject(next) || this.paths.has(next)) continue;
      this.paths.set(next, nextPath);
      if (
        types.isTypedArray(next) ||
        types.isProxy(next) ||
        typeof next === 'function' ||
        queue.length > MAX_OBJECTS
      )
        continue;
      for (const [key, { value }] of Object.entries(Object.getOwnPropertyDescriptors(next))) {
        if (isObject(value)) queue.push([value, [...nextPath, key]]);
      }
    }
  }

  pathOf(object: object): readonly string[] {
    return this.paths.get(object) ?? ['object'];
  }

  /** As few of the last names of its path as tell it from the other objects in use, but at least `count`. */
  shortPathOf(object: object, count: number): readonly string[] {
    const path = this.pathOf(object);
    const inUse = [...this.fields.keys(), ...[...this.elements.values()].flatMap(({ views }) => [...views])];
    let rivals = inUse.filter((other) => other !== object).map((other) => this.pathOf(other));
    let length = 0;
    while (length < path.length && (length < count || rivals.length > 0)) {
      length++;
      rivals = rivals.filter((rival) => rival.at(-length) === path.at(-length));
    }
    return path.slice(path.length - length);
  }

  /** The field if the analysis has met it. */
  knownField(object: object, name: string): Field | undefined {
    return this.fields.get(object)?.get(name);
  }

  /** The field, or its getter. */
  field(object: object, name: string, node: ts.Node): Field | (() => unknown) {
    const known = this.knownField(object, name);
    if (known) return known;
    if (types.isProxy(object)) refuse(node, `${excerpt(node)} goes through a Proxy. Use a plain object.`);
    let owner = object;
    while (!Object.hasOwn(owner, name) && Object.getPrototypeOf(owner)) owner = Object.getPrototypeOf(owner);
    const descriptor = Object.getOwnPropertyDescriptor(owner, name);
    // The bundler turns the exports of a module into getters.
    const isVariable = this.isScope(object) || Object.hasOwn(object, '__esModule');
    if (descriptor?.get && !isVariable) return descriptor.get;
    const initial = initialValue(object, name, node);
    const field =
      descriptor && owner !== object
        ? (this.field(owner, name, node) as Field)
        : { slot: new Slot(just(initial)), initial, owner: object };
    this.fields.set(object, (this.fields.get(object) ?? new Map()).set(name, field));
    this.name(initial, isVariable ? [name] : [...this.pathOf(object), name]);
    this.requireFew(node);
    return field;
  }

  elementsOf(array: Items, node: ts.Node): Slot {
    const store = types.isTypedArray(array) ? array.buffer : array;
    const shared = this.elements.get(store) ?? { slot: new Slot(), views: new Set() };
    if (shared.views.has(array)) return shared.slot;
    if (types.isTypedArray(array) && !elementBounds(array))
      refuse(
        node,
        `${excerpt(node)} is in a ${array[Symbol.toStringTag]}. Use an Int32Array, a Uint8Array or the like.`,
      );
    if (array.length > MAX_ELEMENTS)
      refuse(
        node,
        `${excerpt(node)} is in an array of ${array.length} elements. The limit is ${MAX_ELEMENTS}.`,
      );
    this.elements.set(store, shared);
    shared.views.add(array);
    shared.slot.include(anyOf(array));
    // What is written through one type of view can be anything when it is read through another.
    if (new Set([...shared.views].map(elementBounds)).size > 1)
      shared.slot.include(range(INT32.lo, UINT32.hi));
    if (Array.isArray(array))
      array.forEach((item, index) => void this.name(item, [...this.pathOf(array), `${index}`]));
    this.requireFew(node);
    return shared.slot;
  }

  /** The elements of an array if the analysis has met them, and all the arrays that are views of the same memory. */
  knownElements(array: Items): { slot: Slot; views: ReadonlySet<Items> } | undefined {
    const shared = this.elements.get(types.isTypedArray(array) ? array.buffer : array);
    return shared?.views.has(array) ? shared : undefined;
  }

  private requireFew(node: ts.Node): void {
    if (this.fields.size + this.elements.size > MAX_OBJECTS)
      refuse(
        node,
        `the logic holds over ${MAX_OBJECTS} objects. Keep what belongs to each cell in typed arrays.`,
      );
  }
}

function initialValue(object: object, name: string, node: ts.Node): unknown {
  try {
    return Reflect.get(object, name);
  } catch (error) {
    return refuse(
      node,
      `${excerpt(node)} cannot be read (${error}). Declare it before the strategy returns.`,
    );
  }
}
