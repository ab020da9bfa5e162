import type { Maze } from '../../mazes/maze.ts';

export interface Version {
  readonly maze: Maze;
  readonly name: string;
}

export interface Editing {
  readonly history: History;
  setHistory(history: History): void;
}

const MAX_VERSIONS = 500;
const MAX_CELLS_KEPT = 2 ** 28;

/** The open maze, with its past and its undone future. Each change gives a new history. */
export class History {
  private readonly versions: readonly Version[];
  private readonly index: number;

  constructor(versions: readonly Version[], index = versions.length - 1) {
    this.versions = versions;
    this.index = index;
  }

  get current(): Version {
    return this.versions[this.index];
  }

  get canUndo(): boolean {
    return this.index > 0;
  }

  get canRedo(): boolean {
    return this.index < this.versions.length - 1;
  }

  undone(): History {
    return this.canUndo ? new History(this.versions, this.index - 1) : this;
  }

  redone(): History {
    return this.canRedo ? new History(this.versions, this.index + 1) : this;
  }

  /** The oldest versions make room for it. */
  followedBy(maze: Maze, name = this.current.name): History {
    if (maze === this.current.maze) return this;
    const room = Math.min(MAX_VERSIONS, Math.floor(MAX_CELLS_KEPT / maze.walls.cellCount));
    return new History([...this.versions.slice(0, this.index + 1), { maze, name }].slice(-room));
  }

  /** The same maze under another name, which is not a step to undo. */
  renamed(name: string): History {
    return new History(this.versions.with(this.index, { ...this.current, name }), this.index);
  }
}
