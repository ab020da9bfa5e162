/** Reading and writing fields and elements. */
import { excerpt, refuse } from '../source.ts';
import { type Expression, mayFault } from '../tree.ts';
import { callFunction } from './calls.ts';
import { elementBounds, type Field, type Items, isArray } from './heap.ts';
import { type Pass, type Use, WRAPPED } from './pass.ts';
import { wrapped } from './ranges.ts';
import type { Slot } from './slot.ts';
import {
  anyOf,
  fits,
  hasNumbers,
  isNothing,
  isNullish,
  isObject,
  joinAll,
  just,
  MISSING,
  mayBeNullish,
  NOTHING,
  objectsOf,
  part,
  range,
  type Value,
} from './value.ts';

/** A constant table of up to this many entries is looked at entry by entry. */
const SMALL_TABLE = 64;

type Access = Expression<'field' | 'element'>;

/** The objects that a field or an element may be part of. */
function holders(pass: Pass, access: Access): object[] {
  const value = pass.evaluate(access.object);
  if (hasNumbers(value) || [...value.others].some((item) => !isObject(item) && !isNullish(item)))
    refuse(
      access.node,
      `${excerpt(access.node)} looks inside a number or a string. Use arithmetic, or a table.`,
    );
  if (mayBeNullish(value)) mayFault(access, 'UNDEFINED');
  const objects = objectsOf(value);
  if (access.needsArray && !objects.every(isArray))
    refuse(
      access.node,
      `${excerpt(access.node)} needs an array. Copy the items into one beforehand, with Array.from.`,
    );
  if (objects.some(isArray) && !objects.every(isArray))
    refuse(
      access.node,
      `${excerpt(access.object.node)} is sometimes an array and sometimes not. Keep to one of them.`,
    );
  return objects;
}

function touch(access: Access, slot: Slot): Slot {
  access.slots ??= new Set();
  access.slots.add(slot);
  return slot;
}

export function readField(pass: Pass, access: Expression<'field'>): Value {
  const objects = holders(pass, access);
  if (access.name === 'length' && objects.every(isArray)) return anyOf(objects.map(({ length }) => length));
  const found = objects.map((object) => pass.program.heap.field(object, access.name, access.node));
  const getter = found.find((field) => typeof field === 'function');
  if (getter && !access.slots && found.every((field) => field === getter))
    return callFunction(pass, access, getter, [anyOf(objectsOf(access.object.value))]);
  if (getter || access.targets)
    refuse(
      access.node,
      `${excerpt(access.node)} has a getter in only some objects, or several getters. Use a method.`,
    );
  return joinAll((found as Field[]).map(({ slot }) => touch(access, slot).read(pass.routine)));
}

export function readElement(pass: Pass, access: Expression<'element'>, use: Use): Value {
  const objects = holders(pass, access);
  const index = pass.evaluate(access.index);
  if (!pass.state) return NOTHING;
  if (!objects.every(isArray)) return joinAll(objects.map((object) => lookUp(pass, access, object, index)));
  const isLenient = use.takesMissing === true && pass.routine.isLenient;
  const mayMiss = checkIndex(access, objects, index, isLenient);
  const found = objects.map((array) => {
    const slot = touch(access, pass.program.heap.elementsOf(array, access.node));
    const all = slot.read(pass.routine);
    const { lo, hi } = part(index, range(0, array.length - 1));
    if (lo > hi) return NOTHING;
    if (!slot.isWritten && hi - lo < SMALL_TABLE)
      return anyOf(Array.from({ length: hi - lo + 1 }, (_, at) => array[lo + at]));
    const bounds = elementBounds(array);
    return bounds ? part(all, bounds) : all;
  });
  return joinAll([...found, mayMiss ? just(MISSING) : NOTHING]);
}

/** Notes what is to happen if the index is out of range, and says whether the code can then go on. */
function checkIndex(access: Access, arrays: readonly Items[], index: Value, isLenient: boolean): boolean {
  if ([...index.others].some((item) => !isNullish(item)))
    refuse(
      access.node,
      `the index of ${excerpt(access.node)} is not a number. Turn it into one, as in \`flag ? 1 : 0\`.`,
    );
  if (index.others.size === 0 && arrays.every(({ length }) => fits(index, range(0, length - 1))))
    return false;
  if (isLenient) access.mayMiss = true;
  else mayFault(access, 'INDEX');
  return isLenient;
}

/** The keys of `object` that an index can be. */
export function keysOf(object: object, index: Value): unknown[] {
  const numbers = Object.keys(object)
    .map(Number)
    .filter((key) => Number.isInteger(key) && fits(just(key), index));
  return [...numbers, ...index.others];
}

/** `TABLE[key]`, where the table is an object. */
function lookUp(pass: Pass, access: Access, object: object, index: Value): Value {
  const keys = keysOf(object, index);
  const found = keys.map((key) => {
    const field = isObject(key) ? undefined : pass.program.heap.field(object, String(key), access.node);
    if (!field || typeof field === 'function')
      refuse(
        access.node,
        `${excerpt(access.node)} has an object as its key, or finds a getter. Use a table of plain values, with numbers or strings as keys.`,
      );
    return touch(access, field.slot).read(pass.routine);
  });
  const mayLackKey = hasNumbers(index) && keys.length - index.others.size <= index.hi - index.lo;
  return joinAll([...found, mayLackKey ? just(undefined) : NOTHING]);
}

export function writeMemory(pass: Pass, target: Access, source: Expression, use: Use): Value {
  const { node } = target;
  const { heap } = pass.program;
  const objects = holders(pass, target);
  const index = target.kind === 'element' ? pass.evaluate(target.index) : NOTHING;
  const isTyped = target.kind === 'element' && objects.every((object) => elementBounds(object));
  const value = pass.evaluate(source, isTyped && use.isIgnored ? WRAPPED : {});
  if (isNothing(value)) return NOTHING;
  if (objects.some((object) => isArray(object) !== (target.kind === 'element')))
    refuse(
      node,
      `${excerpt(node)} would change the size of an array or an object. Use a typed array and a count.`,
    );
  if (target.kind === 'element') {
    const arrays = objects as Items[];
    // A typed array ignores a write out of range, but a plain one would grow.
    const mayMiss = checkIndex(target, arrays, index, isTyped && pass.routine.isLenient);
    for (const array of arrays) {
      const bounds = elementBounds(array);
      if (bounds) requireNumber(source, value);
      if (!bounds && Object.isFrozen(array))
        refuse(node, `${excerpt(node)} is frozen. Do not freeze what changes.`);
      touch(target, heap.elementsOf(array, node)).write(bounds ? wrapped(value, bounds) : value);
    }
    return mayMiss || arrays.some(({ length }) => hasNumbers(part(index, range(0, length - 1))))
      ? value
      : NOTHING;
  }
  for (const object of objects) {
    const field = heap.field(object, target.name, node);
    const isPlain =
      Object.getOwnPropertyDescriptor(object, target.name)?.writable ??
      (!(target.name in object) && Object.isExtensible(object));
    if (typeof field === 'function' || !(isPlain || heap.isScope(object)))
      refuse(
        node,
        `${excerpt(node)} is a setter, inherited or frozen. Assign to a plain field, or call a method.`,
      );
    touch(target, field.slot).write(value);
  }
  return objects.length > 0 ? value : NOTHING;
}

export function requireNumber({ node }: Expression, value: Value): void {
  if ([...value.others].some((item) => typeof item === 'string' || isObject(item)))
    refuse(
      node,
      `${excerpt(node)} may be a string or an object, which can only be compared with \`===\`. Use a number.`,
    );
}
