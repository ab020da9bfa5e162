import { InputError } from '../../firmware-logic/input-error.ts';
import type { Turn } from '../../firmware-logic/maze/compass.ts';
import type { Observation } from '../../firmware-logic/observation.ts';
import type { Abilities, Hal, HalEvent, HalFigures } from '../hal.ts';
import type { Motion } from '../motion.ts';
import { motionDurationsMs, rollingMoveMs, spinMs } from '../profile/kinematics.ts';
import { DEFAULT_PROFILE } from '../profile/presets/index.ts';
import { limitedTo, type Profile } from '../profile/profile.ts';
import type { BindingInterface } from './binding.ts';
import { type Clock, realClock } from './clock.ts';
import { HEARTBEATS_PER_PERIOD, Link } from './link.ts';
import { systemBinding } from './ports.ts';
import { abilitiesIn, type BoardStatus, breach, numbersIn, observationOf, statusIn } from './replies.ts';
import { boardSettings, motionSettings } from './settings.ts';
import { describeFrame, encodeMotion, type Frame, MAX_ARGUMENTS, WATCHDOG_MS } from './wire.ts';

export interface SerialHalOptions {
  readonly path: string;
  readonly baudRate?: number;
  readonly profile?: Profile;
  /** How long the board drives on without hearing from the host. Overrides the profile's. */
  readonly watchdogMs?: number;
  /** Bench mode: a simulated mouse that makes each move first, and whose sightings the board is given. */
  readonly bench?: {
    look(): Observation;
    move(turn: Turn): Observation;
    park(turn: Turn, waitMs: number): void;
    race(motions: readonly Motion[]): void;
  };
  readonly binding?: BindingInterface;
  readonly clock?: Clock;
}

export interface SensorReadings {
  readonly batteryMv: number;
  /** Raw: left, front, right, then any others that the board has. */
  readonly sensors: readonly number[];
}

const TELEMETRY_PERIOD_MS = 250;
/** An action that overruns what the profile predicts by this factor and this margin will never end. */
const OVERRUN_FACTOR = 3;
const OVERRUN_MARGIN_MS = 10_000;

/** A mouse at the end of a serial line that speaks docs/protocol.md. */
export class SerialHal implements Hal {
  private listener: (event: HalEvent) => void = () => {};
  private boardClockMs = 0;
  private openedAtMs?: number;
  private telemetryDueMs = 0;
  private profile: Profile;
  private readonly link: Link;
  private readonly clock: Clock;
  private readonly watchdogMs: number;
  private readonly options: SerialHalOptions;

  constructor(options: SerialHalOptions) {
    const { path, baudRate, binding = systemBinding, clock = realClock } = options;
    this.options = options;
    this.clock = clock;
    this.profile = options.profile ?? DEFAULT_PROFILE;
    this.watchdogMs = options.watchdogMs ?? this.profile.board?.watchdogMs ?? WATCHDOG_MS.default;
    this.link = new Link({ path, baudRate, binding, clock }, this.watchdogMs, {
      onLog: (text) => this.log(text),
      onOutage: (isUp) =>
        this.listener({ type: 'link', clockMs: this.clockMs, isUp, retries: this.link.retries }),
    });
  }

  /** The board's own clock, as last heard. */
  get clockMs(): number {
    return this.boardClockMs - (this.openedAtMs ?? this.boardClockMs);
  }

  async open(listener: (event: HalEvent) => void): Promise<Abilities> {
    this.listener = listener;
    const ownSettings = boardSettings(this.profile);
    const abilities = abilitiesIn(await this.link.open(), this.options.path);
    this.profile = limitedTo(abilities, this.profile);
    for (const [name, value] of Object.entries({ ...motionSettings(this.profile), ...ownSettings })) {
      const isKnown = await this.set(name, value);
      if (!isKnown && name in ownSettings) this.log(`warning: the board has no setting "${name}"`);
    }
    await this.command(`set watchdogMs ${this.watchdogMs}`);
    await this.command(`set bench ${this.options.bench ? 1 : 0}`);
    await this.poll();
    this.openedAtMs = this.boardClockMs;
    await this.sense();
    return abilities;
  }

  async look(): Promise<Observation> {
    const [walls] = await this.command(withWalls('look', this.options.bench?.look()), 1);
    return observationOf(walls);
  }

  async move(turn: Turn): Promise<Observation> {
    const command = withWalls(`move ${turn}`, this.options.bench?.move(turn));
    return observationOf(await this.act(command, rollingMoveMs(this.profile, turn)));
  }

  async park(turn: Turn, waitMs: number): Promise<void> {
    this.options.bench?.park(turn, waitMs);
    await this.act(`park ${turn} ${Math.ceil(waitMs)}`, spinMs(this.profile, 180) + waitMs);
  }

  async race(motions: readonly Motion[]): Promise<number> {
    // This also refuses a turn that the board cannot make, before a wheel turns.
    const expectedMs = motionDurationsMs(this.profile, motions).reduce((sum, ms) => sum + ms, 0);
    this.options.bench?.race(motions);
    const unsent = motions.map(encodeMotion);
    const fillQueue = async (room: number): Promise<void> => {
      while (room > 0 && unsent.length > 0) {
        [room] = await this.command(`queue ${unsent.splice(0, Math.min(room, MAX_ARGUMENTS)).join(' ')}`, 1);
      }
    };
    await fillQueue((await this.poll()).room);
    return this.act(`race ${motions.length}`, expectedMs, fillQueue);
  }

  close(): Promise<void> {
    return this.link.close();
  }

  figures(): HalFigures {
    const { retries, stopUnacknowledged } = this.link;
    return { link: { retries, ...(stopUnacknowledged && { stopUnacknowledged }) } };
  }

  /** Reads the battery and the wall sensors, and tells the listener too. */
  async sense(): Promise<SensorReadings> {
    const [batteryMv, ...sensors] = await this.command('sense', 4);
    const { retries, roundTripMs } = this.link;
    this.telemetryDueMs = this.clock.nowMs + TELEMETRY_PERIOD_MS;
    const quality = { retries, roundTripMs: Math.round(roundTripMs) };
    this.listener({ type: 'telemetry', clockMs: this.clockMs, sensors, batteryMv, ...quality });
    return { batteryMv, sensors };
  }

  async readEncoders(): Promise<{ readonly left: number; readonly right: number }> {
    const [left, right] = await this.command('encoders', 2);
    return { left, right };
  }

  /** Drives the motors open loop, for only as long as calls keep coming: the watchdog ends it otherwise. */
  async setMotors(leftMv: number, rightMv: number): Promise<void> {
    await this.command(`motors ${Math.round(leftMv)} ${Math.round(rightMv)}`);
  }

  /** Ends `setMotors` and clears a fault, keeping the connection. */
  async stopMotors(): Promise<void> {
    await this.command('stop');
  }

  /** Begins an action and keeps the watchdog fed until it has a result. */
  private async act(
    command: string,
    expectedMs: number,
    onRoom?: (room: number) => unknown,
  ): Promise<number> {
    await this.accepted(command, await this.link.begin(command));
    const timeoutMs = OVERRUN_FACTOR * expectedMs + OVERRUN_MARGIN_MS;
    // A slow watchdog does not slow the polls, which also keep the queue full.
    const heartbeatMs = Math.min(this.watchdogMs, WATCHDOG_MS.default) / HEARTBEATS_PER_PERIOD;
    for (let waitedMs = 0; waitedMs < timeoutMs; waitedMs += heartbeatMs) {
      const done = await this.link.done(heartbeatMs);
      if (done) {
        const [result, clockMs] = numbersIn(done, 2);
        this.boardClockMs = Math.max(this.boardClockMs, clockMs);
        return result;
      }
      if (this.clock.nowMs >= this.telemetryDueMs) {
        await this.sense();
        continue;
      }
      const { isBusy, result, room } = await this.poll();
      if (!isBusy) return result;
      await onRoom?.(room);
    }
    throw breach(`the board never finished "${command}"`);
  }

  private async poll(): Promise<BoardStatus> {
    const status = statusIn(await this.link.request('poll'));
    // A late copy of the hello would give a restarted board its session back, but not its clock.
    if (status.clockMs < this.boardClockMs) throw this.link.restarted();
    this.boardClockMs = status.clockMs;
    return status;
  }

  /** Tells whether the board knows the name. */
  private async set(name: string, value: number): Promise<boolean> {
    const reply = await this.link.request(`set ${name} ${value}`);
    if (reply.word === 'ok' || reply.args[0] === 'name') return reply.word === 'ok';
    const cure = `Change it in the profile "${this.profile.name}".`;
    throw new InputError(`${this.options.path}: the board cannot work with ${name} = ${value}. ${cure}`);
  }

  private async command(command: string, numberCount = 0): Promise<number[]> {
    return numbersIn(await this.accepted(command, await this.link.request(command)), numberCount);
  }

  private async accepted(command: string, reply: Frame): Promise<Frame> {
    if (reply.word === 'ok') return reply;
    if (reply.args[0] === 'fault') await this.poll();
    throw breach(`the board answered "${command}" with "${describeFrame(reply)}"`);
  }

  private log(text: string): void {
    this.listener({ type: 'log', clockMs: this.clockMs, text });
  }
}

function withWalls(command: string, benchWalls?: Observation): string {
  return benchWalls === undefined ? command : `${command} ${benchWalls}`;
}
