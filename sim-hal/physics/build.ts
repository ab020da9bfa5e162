import { ukmarsbot } from '../../hal/profile/presets/ukmarsbot.ts';
import type { Profile } from '../../hal/profile/profile.ts';

export type SensorBoard = 'basic' | 'advanced';

/** What differs from one UKMARSBOT to the next by design. Pairs are left, then right. */
export interface RobotBuild {
  readonly mmPerCount: number;
  readonly trackMm: number;
  /** The steady speed that each volt beyond `frictionVolts` gives. */
  readonly mmPerSPerVolt: number;
  readonly motorLagS: number;
  readonly frictionVolts: number;
  /** 1 where a low direction pin drives forward, otherwise -1. */
  readonly motorPolarity: readonly [number, number];
  /** 1 where driving forward counts up, otherwise -1. */
  readonly encoderPolarity: readonly [number, number];
  /** With no load. */
  readonly batteryVolts: number;
  readonly sensorBoard: SensorBoard;
  /** What each sensor reads of its wall, in ADC counts, from the centre of a cell. */
  readonly sideReadings: readonly [number, number];
  readonly frontReadings: readonly [number, number];
}

const FRESH_BATTERY_VOLTS = 8.4;

/** The robot that a profile's `board` section describes. What that leaves out is as in the standard kit. */
export function buildOf(profile: Profile): RobotBuild {
  const board = { ...ukmarsbot.board, ...profile.board };
  const frontLeft = board.frontCentred * (board.frontLeftPercent / 100 || 0.5);
  return {
    mmPerCount: 2000 / (board.leftCountsPerM + board.rightCountsPerM),
    trackMm: board.trackTenthsMm / 10,
    mmPerSPerVolt: board.motorMmPerSPerV,
    motorLagS: board.motorLagMs / 1000,
    frictionVolts: board.motorFrictionMv / 1000,
    motorPolarity: [board.leftMotorSign, board.rightMotorSign],
    encoderPolarity: [board.leftEncoderSign, board.rightEncoderSign],
    batteryVolts: FRESH_BATTERY_VOLTS,
    sensorBoard: board.advancedSensors ? 'advanced' : 'basic',
    sideReadings: [board.leftCentred, board.rightCentred],
    frontReadings: board.advancedSensors
      ? [frontLeft, board.frontCentred - frontLeft]
      : [board.frontCentred, board.frontCentred],
  };
}

export const STANDARD_BUILD = buildOf(ukmarsbot);

/** What differs by accident, and what no firmware is told. The seed picks each flaw's direction or size. */
export interface Flaws {
  /** The fraction by which one wheel is larger than the other. */
  readonly wheelMismatch: number;
  /** The greatest fraction by which each motor is stronger or weaker than the build says. */
  readonly motorSpread: number;
  /** The standard deviation of every infrared reading, as a fraction of it. */
  readonly sensorNoise: number;
  /** The greatest errors with which a hand places the robot. */
  readonly startOffsetMm: number;
  readonly startOffsetDeg: number;
}

export const USUAL_FLAWS: Flaws = {
  wheelMismatch: 0.01,
  motorSpread: 0.05,
  sensorNoise: 0.05,
  startOffsetMm: 5,
  startOffsetDeg: 3,
};

export const RADIANS_PER_DEGREE = Math.PI / 180;
