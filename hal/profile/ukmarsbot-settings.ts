import type { Profile } from './profile.ts';

/** What the UKMARSBOT firmware takes for a setting that a profile leaves out. Stored profiles rely on these. */
const FIRMWARE_DEFAULTS = {
  leftCountsPerM: 2294,
  rightCountsPerM: 2294,
  trackTenthsMm: 752,
  leftEncoderSign: -1,
  rightEncoderSign: 1,
  leftMotorSign: 1,
  rightMotorSign: -1,
  motorMmPerSPerV: 280,
  motorLagMs: 190,
  motorFrictionMv: 120,
  motorMaxMv: 6000,
  forwardMvPerMm: 420,
  forwardMvPerMmPerS: 24,
  turnMvPerMm: 420,
  turnMvPerMmPerS: 24,
  centringMm: 120,
  batteryLowMv: 6400,
  advancedSensors: 0,
  leftCentred: 150,
  rightCentred: 150,
  frontCentred: 425,
  leftThreshold: 60,
  rightThreshold: 60,
  frontThreshold: 18,
  frontLeftPercent: 0,
  sideSpotTrimMm: 0,
  frontGapTrimMm: 0,
};

export type UkmarsbotSettings = Readonly<typeof FIRMWARE_DEFAULTS>;

/** The settings that the UKMARSBOT firmware works with once it has been given this profile. */
export function ukmarsbotSettings({ board }: Pick<Profile, 'board'>): UkmarsbotSettings {
  return { ...FIRMWARE_DEFAULTS, ...board };
}
