import { onTestFinished } from 'vitest';
import { encodeLine, parseLine } from '../../hal/serial/wire.ts';
import { createDeviceHal } from '../../hil/rig/serial-rig.ts';
import { runMaze } from '../../hil/run-maze.ts';
import { VirtualBoard } from '../../hil/virtual-board/virtual-board.ts';
import { parseMaze } from '../../mazes/formats/index.ts';
import { courseOf } from '../../mazes/maze.ts';
import { bundledMazesFolder, findMazeFiles } from '../../mazes/node/maze-files.ts';
import { driveMouse } from '../../run/driver.ts';

export const practiceMaze = parseMaze(`
  o---o---o---o---o---o---o---o---o
  |                   |           |
  o   o---o---o---o   o   o---o   o
  |   |           |       |       |
  o   o   o---o   o---o---o   o---o
  |   |       |       |           |
  o   o---o   o---o   o   o---o   o
  |       |   | G     |   |       |
  o   o   o   o---o---o   o   o   o
  |   |       |           |   |   |
  o   o---o---o   o---o---o   o   o
  |           |       |       |   |
  o   o---o   o---o   o   o---o   o
  |       |           |       |   |
  o   o   o---o---o   o---o   o   o
  | S |                           |
  o---o---o---o---o---o---o---o---o`);

/** The public contest mazes where there are any, and otherwise our own. */
export function contestMazeFiles() {
  const corpus = process.env.MICROMOUSE_MAZES;
  return findMazeFiles(corpus ? [`${corpus}/classic`, `${corpus}/halfsize`] : [bundledMazesFolder()]);
}

export function connect(maze, options = {}) {
  const board = new VirtualBoard(maze, options);
  const hal = createDeviceHal(board, options);
  onTestFinished(() => hal.close());
  return { board, hal, rig: hal.rig };
}

/** Drives the practice maze, and calls `mishap` just after the mouse has begun the move after `afterMoves`. */
export async function driveWithMishap(afterMoves, mishap, options = {}) {
  const parts = connect(practiceMaze, options);
  const events = [];
  const onEvent = (event) => {
    events.push(event);
    const isDue = event.type === 'move' && events.filter(({ type }) => type === 'move').length === afterMoves;
    if (isDue) parts.rig.clock.after(50, () => mishap(parts));
  };
  const result = await driveMouse(parts.hal, courseOf(practiceMaze), { ...options, onEvent });
  return { ...parts, events, result };
}

/** A device whose lines pass through filters. Each gets a line without its LF and gives the text to pass on. */
export function tampered(device, { toBoard = (line) => `${line}\n`, toHost = (line) => `${line}\n` }) {
  const through = (filter) => {
    let unfinished = '';
    return (bytes) => {
      const lines = (unfinished + Buffer.from(bytes).toString('latin1')).split('\n');
      unfinished = lines.pop();
      return Buffer.from(lines.map(filter).join(''), 'latin1');
    };
  };
  const [inward, outward] = [through(toBoard), through(toHost)];
  const advanceTo = (untilMs) => {
    const { timeMs, sent } = device.advanceTo(untilMs);
    const passed = outward(sent);
    return passed.length === 0 && sent.length > 0 ? advanceTo(untilMs) : { timeMs, sent: passed };
  };
  return { receive: (bytes) => device.receive(inward(bytes)), advanceTo, restart: () => device.restart() };
}

/** A filter for `tampered` that rewrites the text of sound lines. An empty result drops the line. */
export function rewriting(pattern, replacement) {
  return (line) => {
    const frame = parseLine(line);
    if (!frame) return `${line}\n`;
    const text = [frame.word, ...frame.args].join(' ').replace(pattern, replacement);
    return text && encodeLine(frame.sequence, text);
  };
}

/** One run on a bad cable beside the simulator's, with the moves that the board's own body was told to make. */
export async function runOnBadCable(maze, options) {
  const board = new VirtualBoard(maze, options);
  let movesMade = 0;
  for (const name of ['move', 'dash']) {
    const action = board.body[name].bind(board.body);
    board.body[name] = (...args) => {
      movesMade++;
      return action(...args);
    };
  }
  const outcome = ({ status, search, route }, moves) => ({ status, path: search.path, route, moves });
  let movesWanted = 0;
  const onEvent = ({ type, unread }) => {
    if (type === 'move' && !unread) movesWanted++;
  };
  const clean = await runMaze(maze, { ...options, hal: 'sim', onEvent });
  const wary = options.misreads > 0;
  const faulty = await driveMouse(createDeviceHal(board, options), courseOf(maze), { ...options, wary });
  return {
    clean: outcome(clean, movesWanted),
    faulty: outcome(faulty, movesMade),
    retries: faulty.link.retries,
  };
}
