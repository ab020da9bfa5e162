import type { Profile } from '../profile.ts';

/** The UKMARS beginners' robot, at speeds that it holds with ease. */
export const ukmarsbot: Profile = {
  format: 'micromouse-profile',
  version: 1,
  name: 'ukmarsbot',
  cellMm: 180,
  search: { speedMmPerS: 400, accelerationMmPerS2: 2000, turnSpeedMmPerS: 300 },
  spin: { speedDegPerS: 360, accelerationDegPerS2: 3600 },
  straight: { speedMmPerS: 1000, accelerationMmPerS2: 2000 },
  turnSpeedMmPerS: 400,
  turnLengthsMm: { curve90: 150 },
};
