import type { RobotBuild } from './build.ts';

export const STEP_S = 0.001;

// No figures are published for these, so they are estimates for N20 motors and rubber tyres on painted board.
const MOTOR_OHMS = 7.5;
/** The rotor, gears and wheel, as a share of all that a motor has to accelerate. */
const SPINNING_INERTIA = 0.3;
const GRIP_MM_PER_S2 = 6000;
/** A tyre that pulls at 1 m/s² slips at 5 mm/s. */
const TYRE_SLIP_S = 0.005;

/** The acceleration that a tyre gives its side of the robot when it slips over the floor at this speed. */
export function traction(slipMmPerS: number): number {
  return Math.max(-GRIP_MM_PER_S2, Math.min(GRIP_MM_PER_S2, slipMmPerS / TYRE_SLIP_S));
}

/** A gearmotor with its encoder and tyre. Forward is positive throughout. */
export class Wheel {
  /** The share of the battery's voltage that the motor is given, from -1 to 1. At 0 the driver brakes it. */
  duty = 0;
  /** Held fast, as by a jammed gear. */
  jammed = false;
  /** At the rim, for a wheel of the size that the build says. */
  speedMmPerS = 0;
  /** Drawn from the battery. */
  amps = 0;
  private turnedMm = 0;
  private readonly mmPerCount: number;
  private readonly size: number;
  private readonly mmPerSPerVolt: number;
  private readonly lagS: number;
  private readonly frictionVolts: number;

  /** `size` and `strength` are relative to what the build says of this side's wheel and motor. */
  constructor(build: RobotBuild, side: 'left' | 'right', size: number, strength: number) {
    const share = (leftOverRight: number): number =>
      (2 * (side === 'left' ? leftOverRight : 1)) / (1 + leftOverRight);
    const { wheel, gain, lag, friction } = build.leftOverRight;
    this.mmPerCount = build.mmPerCount;
    this.size = size * share(wheel);
    this.mmPerSPerVolt = build.mmPerSPerVolt * strength * share(gain);
    this.lagS = build.motorLagS * share(lag);
    this.frictionVolts = build.frictionVolts * share(friction);
  }

  get counts(): number {
    return Math.round(this.turnedMm / this.mmPerCount);
  }

  /** Advances by `STEP_S` and gives the tyre's traction. A wheel that is off the floor has no `groundMmPerS`. */
  step(batteryVolts: number, groundMmPerS: number | undefined): number {
    const { lagS, frictionVolts } = this;
    const pull = groundMmPerS === undefined ? 0 : traction(this.speedMmPerS * this.size - groundMmPerS);
    const windingVolts = this.duty * batteryVolts - this.speedMmPerS / this.mmPerSPerVolt;
    const changePerVolt = (this.mmPerSPerVolt / lagS / SPINNING_INERTIA) * STEP_S;
    const load = ((pull * (1 - SPINNING_INERTIA)) / SPINNING_INERTIA) * STEP_S;
    const free = this.speedMmPerS + windingVolts * changePerVolt - load;
    // Friction holds a wheel at rest, but never turns it backwards.
    const slowed = Math.sign(free) * Math.max(0, Math.abs(free) - frictionVolts * changePerVolt);
    this.speedMmPerS = this.jammed ? 0 : slowed;
    this.turnedMm += this.speedMmPerS * STEP_S;
    this.amps = (this.duty * windingVolts) / MOTOR_OHMS;
    return pull;
  }
}
