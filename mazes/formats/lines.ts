export interface Line {
  /** Counted from 1, as in an editor. */
  readonly number: number;
  readonly indent: number;
  /** With the space round it. */
  readonly columns: number;
  /** Without the space round it. */
  readonly text: string;
}

/** The lines that are not blank, one at a time, since the largest mazes have millions. */
export function* filledLines(source: string): Generator<Line, undefined> {
  const lineEnd = /\r\n?|\n|$/g;
  for (let number = 1, start = 0; start < source.length; number++) {
    const raw = source.slice(start, lineEnd.exec(source)?.index);
    start = lineEnd.lastIndex;
    const text = raw.trim();
    if (text) yield { number, indent: raw.length - raw.trimStart().length, columns: raw.length, text };
  }
}
