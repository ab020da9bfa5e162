import type { Heading } from '../firmware-logic/maze/compass.ts';
import { UNKNOWN_IS_WALL, type WallMap } from '../firmware-logic/maze/wall-map.ts';
import type { Random } from './random.ts';

// A set of a cell's sides is four bits, `1 << heading`.
export const ALL_SIDES = 0x0f;
export const HEADINGS: readonly Heading[] = [0, 1, 2, 3];

const MEMBERS = Array.from({ length: ALL_SIDES + 1 }, (_, sides) =>
  HEADINGS.filter((heading) => (sides >> heading) & 1),
);
const COUNTS = Uint8Array.from(MEMBERS, (members) => members.length);
const NTH_MEMBER = Uint8Array.from(MEMBERS.flatMap((members) => HEADINGS.map((rank) => members[rank] ?? 0)));

/** An unknown wall counts as present. */
export function openSides(walls: WallMap, cell: number): number {
  return walls.openings[cell] >> UNKNOWN_IS_WALL;
}

export function countSides(sides: number): number {
  return COUNTS[sides];
}

/** 1 if any of the four sides is in the set, and otherwise 0, without a branch. */
export function hasSides(sides: number): number {
  return ((sides & ALL_SIDES) + ALL_SIDES) >> 4;
}

/** One of a set that is not empty. It does not branch, since a processor cannot predict a maze. */
export function randomSide(sides: number, random: Random): Heading {
  return NTH_MEMBER[sides * 4 + random.below(COUNTS[sides])] as Heading;
}

export function isDeadEnd(walls: WallMap, cell: number): boolean {
  return countSides(openSides(walls, cell)) === 1;
}

/** The sides of a cell that are not on the boundary and whose neighbour passes the test. */
export function sidesWhere(walls: WallMap, cell: number, test: (neighbour: number) => boolean): number {
  let sides = 0;
  for (const heading of HEADINGS) {
    if (!walls.isBoundary(cell, heading) && test(walls.neighbour(cell, heading))) sides |= 1 << heading;
  }
  return sides;
}
