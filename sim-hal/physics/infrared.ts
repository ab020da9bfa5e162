import type { Random } from '../../mazes/random.ts';
import { type Arena, CELL_MM, type Hit, type Placement, WALL_MM } from './arena.ts';
import { RADIANS_PER_DEGREE, type RobotBuild, type SensorBoard } from './build.ts';
import { toOutlineMm } from './outline.ts';

export type SensorName = 'left' | 'frontLeft' | 'front' | 'frontRight' | 'right';

interface Mount {
  readonly name: SensorName;
  readonly aheadMm: number;
  readonly rightMm: number;
}

/** From the sensor boards' layouts, in the order of the analogue inputs from A0. */
const MOUNTS: Record<SensorBoard, readonly Mount[]> = {
  basic: [
    { name: 'right', aheadMm: 36, rightMm: 30 },
    { name: 'front', aheadMm: 44, rightMm: 0 },
    { name: 'left', aheadMm: 36, rightMm: -30 },
  ],
  advanced: [
    { name: 'frontRight', aheadMm: 40, rightMm: 32 },
    { name: 'right', aheadMm: 54, rightMm: 14 },
    { name: 'left', aheadMm: 54, rightMm: -14 },
    { name: 'frontLeft', aheadMm: 40, rightMm: -32 },
  ],
};
const LAID_OUT_FRONT_AIM_DEG: Record<SensorBoard, number> = { basic: 0, advanced: 10 };

const BEAM_RAD = [-5, -2.5, 0, 2.5, 5].map((degrees) => degrees * RADIANS_PER_DEGREE);
const RANGE_MM = 600;
const CENTRE_TO_WALL_MM = (CELL_MM - WALL_MM) / 2;
const HAND: Hit = { distanceMm: 35, cosineOfIncidence: 1 };

/** An emitter and its phototransistor. */
export class InfraredSensor {
  readonly name: SensorName;
  readonly looksSideways: boolean;
  /** A hand is held in front of it. */
  covered = false;
  private readonly mount: Mount;
  private readonly build: RobotBuild;
  /** Clockwise from straight ahead. */
  private readonly aimRad: number;
  private readonly falloff: number;
  /** How far each ray runs before it leaves the robot. */
  private readonly insideMm: readonly number[];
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
    this.build = build;
    this.noise = noise;
    this.random = random;
    const side = Number(mount.rightMm > 0);
    const [readings, aimsDeg, falloffs] = this.looksSideways
      ? [build.sideReadings, build.sideAimsDeg, build.sideFalloffs]
      : [build.frontReadings, build.frontAimsDeg, build.frontFalloffs];
    const outwardRad = (aimsDeg?.[side] ?? LAID_OUT_FRONT_AIM_DEG[build.sensorBoard]) * RADIANS_PER_DEGREE;
    this.aimRad = side === 1 ? outwardRad : -outwardRad;
    this.falloff = falloffs[side];
    this.insideMm = BEAM_RAD.map((ray) => toOutlineMm(mount.rightMm, mount.aheadMm, this.aimRad + ray));
    this.countsPerEcho = readings[side] / this.echoFromCentre(outwardRad);
  }

  /** The ADC counts that it gives with its emitter off. */
  background(): number {
    const { ambientCounts, noiseCounts } = this.build;
    return noiseCounts === 0
      ? ambientCounts
      : Math.max(0, ambientCounts + noiseCounts * gaussian(this.random));
  }

  /** The ADC counts that the emitter's light adds. */
  read(arena: Arena, { xMm, yMm, headingRad }: Placement): number {
    const { aheadMm, rightMm } = this.mount;
    const x = xMm + aheadMm * Math.sin(headingRad) + rightMm * Math.cos(headingRad);
    const y = yMm + aheadMm * Math.cos(headingRad) - rightMm * Math.sin(headingRad);
    let echo = 0;
    for (let ray = 0; ray < BEAM_RAD.length; ray++) {
      const hit = this.covered ? HAND : arena.cast(x, y, headingRad + this.aimRad + BEAM_RAD[ray], RANGE_MM);
      if (hit) echo += this.echoOf(hit) * this.seenShare(hit.distanceMm - this.insideMm[ray]);
    }
    return Math.max(0, echo * this.countsPerEcho * (1 + this.noise * gaussian(this.random)));
  }

  /** The light that a matte surface returns of one ray, in arbitrary units. */
  private echoOf({ distanceMm, cosineOfIncidence }: Hit): number {
    return cosineOfIncidence / Math.max(distanceMm, 1) ** this.falloff;
  }

  /** How much of a spot the detector can see, by how far beyond the robot's outline it lies. */
  private seenShare(beyondMm: number): number {
    const { blindMm } = this.build;
    return blindMm === 0 ? 1 : Math.max(0, Math.min(1, beyondMm / blindMm));
  }

  /** Of an endless wall where the sensor's own wall is, seen from the centre of a cell. */
  private echoFromCentre(outwardRad: number): number {
    const { aheadMm, rightMm } = this.mount;
    const gapMm = CENTRE_TO_WALL_MM - (this.looksSideways ? Math.abs(rightMm) : aheadMm);
    const incidenceRad = this.looksSideways ? Math.PI / 2 - outwardRad : outwardRad;
    const cosines = BEAM_RAD.map((ray) => Math.cos(incidenceRad + ray));
    return cosines.reduce(
      (sum, cosine) => sum + this.echoOf({ distanceMm: gapMm / cosine, cosineOfIncidence: cosine }),
      0,
    );
  }
}

/** The Box–Muller transform. */
function gaussian(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random.fraction())) * Math.cos(2 * Math.PI * random.fraction());
}
