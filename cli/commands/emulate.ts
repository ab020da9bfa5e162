import { setTimeout as sleep, setImmediate as yieldToEvents } from 'node:timers/promises';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { settingsIn } from '../../compiler/ukmarsbot/setup.ts';
import { type Cue, FreeRun, type FreeRunReport, type Hand } from '../../hil/avr/free-run.ts';
import { FreeRunRecord } from '../../hil/avr/free-run-record.ts';
import { readFirmware } from '../../hil/avr/intel-hex.ts';
import { loadRobot } from '../../hil/avr/robot-files.ts';
import { checkOutputs } from '../../host/outputs.ts';
import { drawMaze } from '../../mazes/formats/index.ts';
import type { Maze } from '../../mazes/maze.ts';
import { loadMaze } from '../../mazes/node/maze-files.ts';
import { RUN_RECORD_FILE, recordTo } from '../../run/record/record-files.ts';
import {
  buildOf,
  type Pair,
  type RobotDescription,
  type SensorBoard,
  STANDARD_BUILD,
  USUAL_FLAWS,
} from '../../sim-hal/physics/build.ts';
import { parseSeed, wholeNumber } from '../options/arguments.ts';
import { robotOption } from '../options/robot-option.ts';
import { EXIT_FAILED, examples, printJson } from '../terminal/output.ts';

interface EmulateOptions {
  readonly robot?: string;
  readonly record?: string;
  readonly sensors: SensorBoard;
  readonly switches: number;
  readonly press?: Cue[];
  readonly wave?: Cue[];
  readonly send?: Cue[];
  readonly cut?: Cue[];
  readonly start: 'wall' | 'centre';
  readonly seconds: number;
  readonly still: number;
  readonly mmPerCount: number;
  readonly track: number;
  readonly motorGain: number;
  readonly friction: number;
  readonly battery: number;
  readonly sideReadings: Pair;
  readonly frontReadings: Pair;
  readonly motorPolarity: Pair;
  readonly encoderPolarity: Pair;
  readonly wheelMismatch: number;
  readonly sensorNoise: number;
  readonly seed: number;
  readonly json?: boolean;
}

const MAX_SECONDS = 3600;
const SLICE_MS = 20;
const HANDS: readonly Hand[] = ['left', 'right', 'front'];

export function register(program: Command): void {
  const build = STANDARD_BUILD;
  const seconds = between(0, MAX_SECONDS);
  const readings = pairOf(between(1, 1000));
  const polarities = pairOf(parsePolarity);
  program
    .command('emulate')
    .description(
      'run any UKMARSBOT firmware on an emulated Nano in a physical model, and report where it went',
    )
    .argument('<firmware.hex>', 'a program for the ATmega328P')
    .argument('<maze>', 'a maze file')
    .optionsGroup('The handler:')
    .option('--switches <0-15>', 'the setting of the four switches', wholeNumber(0, 15), 0)
    .option('--press <seconds>', 'press the button at this time (repeatable)', cues(timeCue('press')))
    .option('--wave <seconds[:left|right|front]>', 'hold a hand before a sensor (repeatable)', cues(waveCue))
    .option('--send <seconds:line>', 'type a line on the serial console (repeatable)', cues(sendCue))
    .addOption(
      new Option('--cut <seconds>', 'cut the power, put the robot back and switch it on (repeatable)')
        .argParser(cues(timeCue('cut')))
        .conflicts('record'),
    )
    .addOption(
      new Option('--start <place>', 'where in the start cell').choices(['wall', 'centre']).default('wall'),
    )
    .optionsGroup('The robot:')
    .addOption(robotOption())
    .addOption(
      new Option('--sensors <board>', 'the sensor board').choices(['basic', 'advanced']).default('basic'),
    )
    .option(
      '--mm-per-count <mm>',
      "a wheel's travel for one encoder count",
      between(0.05, 5),
      Number(build.mmPerCount.toFixed(4)),
    )
    .option('--track <mm>', 'the distance between the wheels', between(50, 100), build.trackMm)
    .option('--motor-gain <mm/s>', 'the steady speed for each volt', between(50, 800), build.mmPerSPerVolt)
    .option('--friction <volts>', 'the voltage that just turns a wheel', between(0, 3), build.frictionVolts)
    .option('--battery <volts>', 'the battery with no load', between(0, 10), build.batteryVolts)
    .option(
      '--side-readings <L,R>',
      'raw readings of the side walls from the centre',
      readings,
      build.sideReadings,
    )
    .option('--front-readings <L,R>', 'the same for the wall ahead', readings, build.frontReadings)
    .option(
      '--motor-polarity <L,R>',
      '1 where a low direction pin is forward',
      polarities,
      build.motorPolarity,
    )
    .option('--encoder-polarity <L,R>', '1 where forward counts up', polarities, build.encoderPolarity)
    .option(
      '--wheel-mismatch <fraction>',
      'how much larger one wheel is',
      between(0, 0.1),
      USUAL_FLAWS.wheelMismatch,
    )
    .option(
      '--sensor-noise <fraction>',
      'the deviation of each reading',
      between(0, 0.5),
      USUAL_FLAWS.sensorNoise,
    )
    .option('--seed <n>', 'picks the flaws and the noise', parseSeed, 1)
    .optionsGroup('Options:')
    .option('--seconds <s>', "end after this much of the robot's time", seconds, 600)
    .option('--still <s>', 'end when the robot has stood still for this long', seconds, 3)
    .option('--record <file>', 'write a run record, for `view`')
    .option('--json', 'print the report as JSON, and the console on standard error')
    .addHelpText(
      'after',
      examples('emulate search.hex maze.txt --sensors advanced --switches 2 --press 1 --wave 2:left'),
    )
    .action(emulate);
}

async function emulate(
  firmware: string,
  mazePath: string,
  options: EmulateOptions,
  command: Command,
): Promise<void> {
  checkOutputs([[options.record, RUN_RECORD_FILE]], [firmware, mazePath, options.robot]);
  const flash = readFirmware(firmware);
  const maze = loadMaze(mazePath);
  const { press = [], wave = [], send = [], cut = [], switches, start, seed } = options;
  const robot = robotFrom(options, command, flash);
  const record =
    options.record === undefined
      ? undefined
      : new FreeRunRecord(maze, { firmware, maze: mazePath }, recordTo(options.record));
  let printed = '';
  const run = new FreeRun(flash, maze, {
    ...robot,
    onStep: (emulator) => record?.watch(emulator),
    cues: [...press, ...wave, ...send, ...cut],
    switches,
    start,
    seed,
    transmit: (byte) => {
      printed += String.fromCharCode(byte);
    },
  });

  let interrupted = false;
  process.once('SIGINT', () => {
    interrupted = true;
  });
  process.stdin.on('data', (bytes: Buffer) => run.type(bytes));
  // With no cues to follow, someone at a terminal is going to type, and needs the robot to keep to real time.
  const attended = process.stdin.isTTY && press.length + wave.length + send.length === 0;
  const startedMs = performance.now();
  const { emulator } = run;
  while (!interrupted && emulator.clockMs < 1000 * options.seconds) {
    run.advance(Math.min(SLICE_MS, 1000 * options.seconds - emulator.clockMs));
    // Firmware can send any byte, and some would command the terminal.
    (options.json ? process.stderr : process.stdout).write(printed.replace(/[^\t\n -~]/g, ''));
    printed = '';
    if (attended) await sleep(Math.max(0, startedMs + emulator.clockMs - performance.now()));
    else if (run.stillMs < 1000 * options.still) await yieldToEvents();
    else break;
  }
  process.stdin.destroy();

  const report = run.report();
  record?.end(report);
  if (options.json) printJson({ firmware, maze: mazePath, ...report });
  else console.log(describe(maze, report));
  if (report.touches.length > 0) process.exitCode = EXIT_FAILED;
}

/**
 * Without `--robot`, a standalone firmware gets the robot that its profile describes. A flag that was typed overrides
 * either, and a flag's default does not.
 */
function robotFrom(options: EmulateOptions, command: Command, flash: Uint8Array): RobotDescription {
  const { build, flaws } =
    options.robot === undefined
      ? { build: buildOf({ board: settingsIn(flash) }), flaws: USUAL_FLAWS }
      : loadRobot(options.robot);
  const typed = <Flag extends keyof EmulateOptions>(flag: Flag): EmulateOptions[Flag] | undefined =>
    command.getOptionValueSource(flag) === 'cli' ? options[flag] : undefined;
  return {
    build: {
      ...build,
      sensorBoard: typed('sensors') ?? build.sensorBoard,
      mmPerCount: typed('mmPerCount') ?? build.mmPerCount,
      trackMm: typed('track') ?? build.trackMm,
      mmPerSPerVolt: typed('motorGain') ?? build.mmPerSPerVolt,
      frictionVolts: typed('friction') ?? build.frictionVolts,
      batteryVolts: typed('battery') ?? build.batteryVolts,
      sideReadings: typed('sideReadings') ?? build.sideReadings,
      frontReadings: typed('frontReadings') ?? build.frontReadings,
      motorPolarity: typed('motorPolarity') ?? build.motorPolarity,
      encoderPolarity: typed('encoderPolarity') ?? build.encoderPolarity,
    },
    flaws: {
      ...flaws,
      wheelMismatch: typed('wheelMismatch') ?? flaws.wheelMismatch,
      sensorNoise: typed('sensorNoise') ?? flaws.sensorNoise,
    },
  };
}

/** For a robot that never left the start cell. */
function whyItStayed({ wheelsMm }: FreeRunReport): string {
  if (wheelsMm === null)
    return 'the motors were never driven: it may be waiting for --press, --wave or --send';
  if (wheelsMm.every((mm) => mm === 0))
    return 'the motors were driven, but the wheels got nowhere: check --battery and --friction';
  const [left, right] = wheelsMm.map((mm) => `${Math.abs(mm)} mm ${mm < 0 ? 'backward' : 'forward'}`);
  const advice = wheelsMm.some((mm) => mm < 0) ? ': check --motor-polarity and --encoder-polarity' : '';
  return `the left wheel turned ${left} and the right ${right}${advice}`;
}

function describe(maze: Maze, report: FreeRunReport): string {
  const { seconds, path, goalSeconds, pose, touches, minClearanceMm } = report;
  const [touch] = touches;
  return [
    '',
    drawMaze(maze, path).trimEnd(),
    `Ended     after ${seconds.toFixed(1)} s in cell ${path.at(-1)}, facing ${Math.round(pose.headingDeg) % 360}°`,
    `Moves     ${path.length - 1}${path.length === 1 ? ` (${whyItStayed(report)})` : ''}`,
    `Goal      ${goalSeconds === null ? 'not reached' : `reached at ${goalSeconds.toFixed(1)} s`}`,
    touch
      ? `Touches   ${touches.length}, the first at ${touch.seconds.toFixed(1)} s in cell ${touch.cell}`
      : `Touches   none${minClearanceMm === null ? '' : `, and never nearer than ${minClearanceMm} mm`}`,
  ].join('\n');
}

function between(min: number, max: number): (text: string) => number {
  return (text) => {
    if (text.trim() !== '' && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a number from ${min} to ${max}.`);
  };
}

function parsePolarity(text: string): number {
  if (Math.abs(Number(text)) === 1) return Number(text);
  throw new InvalidArgumentError('Give 1 or -1 for each wheel, as in 1,-1.');
}

/** One value stands for both sides. */
function pairOf(parse: (text: string) => number): (text: string) => Pair {
  return (text) => {
    const [left, right = left, ...extra] = text.split(',').map(parse);
    if (extra.length > 0) throw new InvalidArgumentError('Give two values, left and then right.');
    return [left, right];
  };
}

/** Collects a repeated option of the form `seconds[:detail]`. */
function cues(make: (atMs: number, detail?: string) => Cue): (text: string, earlier?: Cue[]) => Cue[] {
  return (text, earlier = []) => {
    const [time, ...rest] = text.split(':');
    const atMs = Math.round(1000 * between(0, MAX_SECONDS)(time));
    return [...earlier, make(atMs, rest.length > 0 ? rest.join(':') : undefined)];
  };
}

function timeCue(action: 'press' | 'cut'): (atMs: number, detail?: string) => Cue {
  return (atMs, detail) => {
    if (detail === undefined) return { atMs, action };
    throw new InvalidArgumentError('Give only the time in seconds, as in 1.5.');
  };
}

function waveCue(atMs: number, detail = 'left'): Cue {
  const hand = HANDS.find((name) => name === detail.trim().toLowerCase());
  if (hand) return { atMs, action: 'wave', hand };
  throw new InvalidArgumentError('Give the time and then left, right or front, as in 2:left.');
}

function sendCue(atMs: number, line?: string): Cue {
  if (line !== undefined) return { atMs, action: 'send', line };
  throw new InvalidArgumentError('Give the time and then the line, as in "1:F 2".');
}
