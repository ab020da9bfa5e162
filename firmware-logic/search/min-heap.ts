/** A binary heap of numbered nodes, cheapest first, in which a node's cost can be lowered. */
export class MinHeap {
  size = 0;
  private readonly nodes: Int32Array;
  private readonly costs: Int32Array;
  /** Each node's slot. Slots count from 1, so 0 means that the node is not in the heap. */
  private readonly slots: Int32Array;

  constructor(nodeCount: number) {
    this.nodes = new Int32Array(nodeCount + 1);
    this.costs = new Int32Array(nodeCount + 1);
    this.slots = new Int32Array(nodeCount);
  }

  get cheapestCost(): number {
    return this.costs[1];
  }

  clear(): void {
    for (; this.size > 0; this.size--) this.slots[this.nodes[this.size]] = 0;
  }

  /** Adds the node, or moves it to a lower cost. */
  offer(node: number, cost: number): void {
    let slot = this.slots[node] || ++this.size;
    for (; slot > 1 && this.costs[slot >> 1] > cost; slot >>= 1) {
      this.place(slot, this.nodes[slot >> 1], this.costs[slot >> 1]);
    }
    this.place(slot, node, cost);
  }

  takeCheapest(): number {
    const costs = this.costs;
    const cheapest = this.nodes[1];
    const last = this.nodes[this.size];
    const cost = costs[this.size--];
    let slot = 1;
    for (let child = 2; child <= this.size; child = 2 * slot) {
      // Past the end lies `last` itself, which stops the descent if it is picked.
      child += (costs[child + 1] - costs[child]) >>> 31;
      if (costs[child] >= cost) break;
      this.place(slot, this.nodes[child], costs[child]);
      slot = child;
    }
    this.place(slot, last, cost);
    this.slots[cheapest] = 0;
    return cheapest;
  }

  private place(slot: number, node: number, cost: number): void {
    this.nodes[slot] = node;
    this.costs[slot] = cost;
    this.slots[node] = slot;
  }
}
