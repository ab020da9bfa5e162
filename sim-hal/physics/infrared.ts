import type { Random } from '../../mazes/random.ts';
import { type Arena, CELL_MM, matteEcho, type Placement, WALL_MM } from './arena.ts';
import { RADIANS_PER_DEGREE, type RobotBuild, type SensorBoard } from './build.ts';

export type SensorName = 'left' | 'frontLeft' | 'front' | 'frontRight' | 'right';

interface Mount {
  readonly name: SensorName;
  readonly aheadMm: number;
  readonly rightMm: number;
  /** Clockwise from straight ahead. */
  readonly aimDeg: number;
}

/** From the sensor boards' layouts, in the order of the analogue inputs from A0. */
const MOUNTS: Record<SensorBoard, readonly Mount[]> = {
  basic: [
    { name: 'right', aheadMm: 36, rightMm: 30, aimDeg: 60 },
    { name: 'front', aheadMm: 44, rightMm: 0, aimDeg: 0 },
    { name: 'left', aheadMm: 36, rightMm: -30, aimDeg: -60 },
  ],
  advanced: [
    { name: 'frontRight', aheadMm: 40, rightMm: 32, aimDeg: 10 },
    { name: 'right', aheadMm: 54, rightMm: 14, aimDeg: 60 },
    { name: 'left', aheadMm: 54, rightMm: -14, aimDeg: -60 },
    { name: 'frontLeft', aheadMm: 40, rightMm: -32, aimDeg: -10 },
  ],
};

const BEAM_RAD = [-5, -2.5, 0, 2.5, 5].map((degrees) => degrees * RADIANS_PER_DEGREE);
const RANGE_MM = 600;
const CENTRE_TO_WALL_MM = (CELL_MM - WALL_MM) / 2;
const HAND_MM = 35;

/** An emitter and its phototransistor. */
export class InfraredSensor {
  readonly name: SensorName;
  readonly looksSideways: boolean;
  /** A hand is held in front of it. */
  covered = false;
  private readonly mount: Mount;
  private readonly countsPerEcho: number;
  private readonly noise: number;
  private readonly random: Random;

  static allOf(build: RobotBuild, noise: number, random: Random): InfraredSensor[] {
    return MOUNTS[build.sensorBoard].map((mount) => new InfraredSensor(mount, build, noise, random));
  }

  private constructor(mount: Mount, build: RobotBuild, noise: number, random: Random) {
    this.name = mount.name;
    this.looksSideways = mount.name === 'left' || mount.name === 'right';
    this.mount = mount;
    this.noise = noise;
    this.random = random;
    const readings = this.looksSideways ? build.sideReadings : build.frontReadings;
    this.countsPerEcho = readings[Number(mount.rightMm > 0)] / this.echoFromCentre();
  }

  /** The ADC counts that the emitter's light adds. */
  read(arena: Arena, { xMm, yMm, headingRad }: Placement): number {
    const { aheadMm, rightMm, aimDeg } = this.mount;
    const x = xMm + aheadMm * Math.sin(headingRad) + rightMm * Math.cos(headingRad);
    const y = yMm + aheadMm * Math.cos(headingRad) - rightMm * Math.sin(headingRad);
    const aimRad = headingRad + aimDeg * RADIANS_PER_DEGREE;
    let echo = 0;
    for (const ray of BEAM_RAD)
      echo += this.covered ? matteEcho(HAND_MM, 1) : arena.echo(x, y, aimRad + ray, RANGE_MM);
    return Math.max(0, echo * this.countsPerEcho * (1 + this.noise * gaussian(this.random)));
  }

  /** Of an endless wall where the sensor's own wall is, seen from the centre of a cell. */
  private echoFromCentre(): number {
    const { aheadMm, rightMm, aimDeg } = this.mount;
    const gapMm = CENTRE_TO_WALL_MM - (this.looksSideways ? Math.abs(rightMm) : aheadMm);
    const incidenceRad = (this.looksSideways ? 90 - Math.abs(aimDeg) : aimDeg) * RADIANS_PER_DEGREE;
    const cosines = BEAM_RAD.map((ray) => Math.cos(incidenceRad + ray));
    return cosines.reduce((sum, cosine) => sum + matteEcho(gapMm / cosine, cosine), 0);
  }
}

/** The Box–Muller transform. */
function gaussian(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random.fraction())) * Math.cos(2 * Math.PI * random.fraction());
}
