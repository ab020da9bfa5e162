const UNSOLVED_SCORE = 2000;
const RESET_PENALTY = 15;
/** Every move and turn counts this much, and those of the best run count in full on top. */
const TOTAL_WEIGHT = 0.1;
/** mms prints its figures with this many. */
const SIGNIFICANT_DIGITS = 6;

/** What one forward command costs. Past the first cell, a half step costs half. */
export function effectiveDistance(halfSteps: number): number {
  return Math.min(halfSteps, halfSteps / 2 + 1);
}

interface Tally {
  distance: number;
  turns: number;
  'effective-distance': number;
}

function emptyTally(): Tally {
  return { distance: 0, turns: 0, 'effective-distance': 0 };
}

function pointsOf(tally: Tally): number {
  return tally.turns + tally['effective-distance'];
}

/** Where a movement begins or ends, as far as the score cares. */
export type Place = 'start' | 'goal' | 'elsewhere';

/** The scorekeeping of the mms simulator. Lower is better. */
export class MmsScore {
  /** The score as it stood when the best run ended. */
  afterBestRun = UNSOLVED_SCORE;
  private readonly total = emptyTally();
  private current = emptyTally();
  private best: Tally | undefined;
  private isRunning = false;
  private penalty = 0;

  get score(): number {
    if (!this.best) return UNSOLVED_SCORE;
    return Number(
      (pointsOf(this.best) + TOTAL_WEIGHT * pointsOf(this.total)).toPrecision(SIGNIFICANT_DIGITS),
    );
  }

  /** A command that moved the mouse at all is charged for all the half steps that it asked for. */
  moved(halfSteps: number, from: Place, to: Place): void {
    if (from === 'start') {
      this.current = emptyTally();
      this.isRunning = true;
      this.add('effective-distance', this.penalty);
      this.penalty = 0;
    }
    this.add('distance', halfSteps);
    this.add('effective-distance', effectiveDistance(halfSteps));
    this.arrived(to);
  }

  turned(at: Place): void {
    this.add('turns', 1);
    this.arrived(at);
  }

  reset(): void {
    this.penalty = RESET_PENALTY;
    this.isRunning = false;
  }

  /** The answer to `getStat`: -1 for a figure that has no value yet, and undefined for an unknown name. */
  stat(name: string): number | undefined {
    if (name === 'score') return this.score;
    const match = /^(total|best-run|current-run)-(distance|turns|effective-distance)$/.exec(name);
    if (!match) return undefined;
    const tally = { total: this.total, 'best-run': this.best, 'current-run': this.current }[match[1]];
    return tally?.[match[2] as keyof Tally] ?? -1;
  }

  private add(figure: keyof Tally, amount: number): void {
    this.total[figure] += amount;
    if (this.isRunning) this.current[figure] += amount;
  }

  private arrived(place: Place): void {
    if (place !== 'elsewhere') this.isRunning = false;
    if (place !== 'goal' || (this.best && pointsOf(this.current) >= pointsOf(this.best))) return;
    this.best = { ...this.current };
    this.afterBestRun = this.score;
  }
}
