import { NORTH, NOWHERE, UNKNOWN_IS_OPEN, UNREACHED, WEST } from 'micromouse-kit';

// A flood written with classes of its own, which a strategy file defines anew for each maze.

class Queue {
  constructor(capacity) {
    this.cells = new Int32Array(capacity);
    this.head = 0;
    this.tail = 0;
  }

  get isEmpty() {
    return this.head === this.tail;
  }

  clear() {
    this.head = 0;
    this.tail = 0;
  }

  add(cell) {
    this.cells[this.tail++] = cell;
  }

  take() {
    return this.cells[this.head++];
  }
}

class Search {
  constructor(mouse) {
    this.mouse = mouse;
    this.queue = new Queue(mouse.map.cellCount);
    this.distances = new Int32Array(mouse.map.cellCount);
  }

  reach(cell, distance) {
    if (this.distances[cell] !== UNREACHED) return;
    this.distances[cell] = distance;
    this.queue.add(cell);
  }

  next() {
    const { map, cell, reachedGoal, start, goal } = this.mouse;
    this.distances.fill(UNREACHED);
    this.queue.clear();
    for (const target of (reachedGoal ? start : goal).cells) this.reach(target, 0);
    while (!this.queue.isEmpty) {
      const from = this.queue.take();
      for (let heading = NORTH; heading <= WEST; heading++) {
        if (map.canPass(from, heading, UNKNOWN_IS_OPEN))
          this.reach(map.neighbour(from, heading), this.distances[from] + 1);
      }
    }
    for (let heading = NORTH; heading <= WEST; heading++) {
      if (!map.canPass(cell, heading, UNKNOWN_IS_OPEN)) continue;
      if (this.distances[map.neighbour(cell, heading)] < this.distances[cell]) return heading;
    }
    return NOWHERE;
  }
}

export default (mouse) => new Search(mouse);
