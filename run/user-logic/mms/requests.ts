/** A line of an mms program. Directions are in eighths of a turn, clockwise from the way the mouse faces. */
export type Request =
  | { readonly kind: 'mazeWidth' | 'mazeHeight' | 'wasReset' | 'ackReset' }
  | { readonly kind: 'getStat'; readonly name: string }
  | { readonly kind: 'wall'; readonly eighths: number; readonly halfSteps: number }
  | { readonly kind: 'forward'; readonly halfSteps: number }
  | { readonly kind: 'turn'; readonly eighths: number }
  | Drawing
  /** A drawing command with arguments that mms rejects. No reply is due, so the program goes on. */
  | { readonly kind: 'bad-drawing' }
  | { readonly kind: 'unknown' };

export interface Drawing {
  readonly kind: 'drawing';
  readonly command: string;
  readonly args: readonly string[];
}

const WALL_QUERIES = [
  'Front',
  'FrontRight',
  'Right',
  'BackRight',
  'Back',
  'BackLeft',
  'Left',
  'FrontLeft',
].map((side) => `wall${side}`);

const TURNS = new Map([
  ['turnRight45', 1],
  ['turnRight', 2],
  ['turnRight90', 2],
  ['turnLeft45', -1],
  ['turnLeft', -2],
  ['turnLeft90', -2],
]);

const CELL = ' +([+-]?\\d{1,9}) +([+-]?\\d{1,9})';
/** What may follow each drawing command. */
const DRAWING_ARGUMENTS = new Map(
  Object.entries({
    setWall: `${CELL} +([nesw])`,
    clearWall: `${CELL} +([nesw])`,
    setColor: `${CELL} +([kbacgorwyBCAGORVY])`,
    clearColor: CELL,
    clearAllColor: '',
    // mms shows ten characters of the text.
    setText: `${CELL}(?: (.{0,10}).*)?`,
    clearText: CELL,
    clearAllText: '',
  }).map(([command, pattern]) => [command, new RegExp(`^${pattern}$`, 's')]),
);

/** As in mms, whatever is not a 32-bit whole number counts as 0. */
function countIn(text = '1'): number {
  return /^[+-]?\d+$/.test(text) && Math.abs(Number(text)) < 2 ** 31 ? Number(text) : 0;
}

export function parseRequest(line: string): Request {
  const text = line.trim();
  const [word, argument, excess] = text.split(/ +/, 3);
  const drawingArguments = DRAWING_ARGUMENTS.get(word);
  if (drawingArguments) {
    const args = drawingArguments.exec(text.slice(word.length))?.slice(1);
    return args
      ? { kind: 'drawing', command: word, args: args.map((arg) => arg ?? '') }
      : { kind: 'bad-drawing' };
  }
  if (excess !== undefined) return { kind: 'unknown' };
  if (WALL_QUERIES.includes(word))
    return { kind: 'wall', eighths: WALL_QUERIES.indexOf(word), halfSteps: Math.max(1, countIn(argument)) };
  if (word === 'moveForward') return { kind: 'forward', halfSteps: 2 * countIn(argument) };
  if (word === 'moveForwardHalf') return { kind: 'forward', halfSteps: countIn(argument) };
  if (argument !== undefined)
    return word === 'getStat' ? { kind: word, name: argument } : { kind: 'unknown' };
  if (word === 'mazeWidth' || word === 'mazeHeight' || word === 'wasReset' || word === 'ackReset')
    return { kind: word };
  const eighths = TURNS.get(word);
  return eighths ? { kind: 'turn', eighths } : { kind: 'unknown' };
}
