import { InputError } from '../../firmware-logic/input-error.ts';
import { centreGoal, type Point } from '../../firmware-logic/maze/course.ts';
import type { WallMap } from '../../firmware-logic/maze/wall-map.ts';
import { lineAt } from '../../host/text.ts';
import { CORNER_START, goalKey, type Maze, unmarkedMaze, withGoal } from '../maze.ts';

/** A note such as "micromouse-kit goal: 4,4 4,5". It carries our name, so that nobody's remark is taken for one. */
const NOTE = /micromouse-kit (start|goal):((?:[ \t]+\d+,\d+)*)/gi;

/** The start and the goal, as a file names them one cell at a time. */
export class CellMarks {
  private readonly goal: Point[] = [];
  private start: Point | undefined;

  /** Takes the text inside a cell. Anything but S and G is a stray mark, such as a route that somebody drew in. */
  add(text: string, cell: Point, fail: (cause: string) => never): void {
    if (/g/i.test(text)) this.goal.push(cell);
    if (!/s/i.test(text)) return;
    if (this.start) fail(`cells ${this.start} and ${cell} are both marked S. Keep one start`);
    this.start = cell;
  }

  mazeOf(walls: WallMap): Maze {
    const start = this.start ? { ...CORNER_START, x: this.start[0], y: this.start[1] } : CORNER_START;
    return this.goal.length > 0 ? { walls, start, goal: this.goal } : { ...unmarkedMaze(walls), start };
  }
}

export function hasCornerStart({ start }: Maze): boolean {
  return start.x === 0 && start.y === 0;
}

export function hasCentreGoal({ walls, goal }: Maze): boolean {
  return goalKey(goal) === goalKey(centreGoal(walls.width, walls.height));
}

/** The notes that keep the start and the goal in a format that holds only walls. */
export function notesOf(maze: Maze): string[] {
  return [
    ...(hasCornerStart(maze) ? [] : [`micromouse-kit start: ${maze.start.x},${maze.start.y}`]),
    ...(maze.goalIsDefault ? [] : [`micromouse-kit goal: ${maze.goal.join(' ')}`]),
  ];
}

/** The maze with the start and the goal that the notes in its file give. */
export function withNotes(maze: Maze, text: string, name: string): Maze {
  const { walls } = maze;
  const marks = new CellMarks();
  for (const { 1: kind, 2: list, index } of text.matchAll(NOTE)) {
    const fail = (cause: string): never => {
      throw new InputError(`${name}:${lineAt(text, index)}: ${cause}`);
    };
    const cells = Array.from(list.matchAll(/(\d+),(\d+)/g), ([, x, y]): Point => [Number(x), Number(y)]);
    if (cells.length === 0) fail(`this note names no cell. Write it as "${kind}: 4,4"`);
    for (const cell of cells) {
      if (cell[0] >= walls.width || cell[1] >= walls.height)
        fail(`cell ${cell} is outside this ${walls.width}×${walls.height} maze`);
      marks.add(kind[0], cell, fail);
    }
  }
  const marked = marks.mazeOf(walls);
  return marked.goalIsDefault ? marked : withGoal(marked, marked.goal);
}
