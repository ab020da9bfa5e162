export const withoutDashes = (profile) => ({
  ...profile,
  search: { ...profile.search, dashSpeedMmPerS: undefined },
});
