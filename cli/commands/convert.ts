import type { Command } from 'commander';
import type { Point } from '../../firmware-logic/maze/course.ts';
import { MAZE_EXTENSIONS } from '../../mazes/formats/index.ts';
import { withGoal } from '../../mazes/maze.ts';
import { loadMaze, saveMaze } from '../../mazes/node/maze-files.ts';
import { goalOption } from '../options/arguments.ts';
import { examples, warn } from '../terminal/output.ts';
import { startProgress } from '../terminal/progress.ts';

export function register(program: Command): void {
  program
    .command('convert')
    .description('save a maze in another format')
    .argument('<in>', 'a maze file')
    .argument('<out>', `the file to write, whose extension picks the format: ${MAZE_EXTENSIONS.join(' ')}`)
    .addOption(goalOption())
    .addHelpText(
      'after',
      examples('convert final.txt final.num', 'convert old.maz marked.txt --goal 7,7:8,8'),
    )
    .action(convert);
}

async function convert(input: string, output: string, flags: { goal?: Point[] }): Promise<void> {
  const progress = await startProgress('converting', 2);
  let warnings: string[];
  try {
    const maze = withGoal(loadMaze(input), flags.goal);
    progress.update(1);
    warnings = saveMaze(output, maze);
  } finally {
    progress.stop();
  }
  for (const warning of warnings) warn(warning);
}
