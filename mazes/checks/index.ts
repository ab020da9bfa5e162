export { DuplicateFinder, type Likeness } from './duplicates.ts';
export { type MazeFigures, measureMaze } from './figures.ts';
export { countParts, type Parts } from './parts.ts';
export { type BrokenRule, brokenRules, type RuleName } from './rules.ts';
