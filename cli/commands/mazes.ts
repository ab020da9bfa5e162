import type { Command } from 'commander';
import { downloadMazes, PUBLIC_COLLECTION_URL } from '../../mazes/node/collection.ts';
import { examples } from '../terminal/output.ts';

export function register(program: Command): void {
  program
    .command('mazes')
    .description('fetch the public collection of contest mazes')
    .addHelpText('after', examples('mazes get'))
    .command('get')
    .description('clone a collection into your cache folder, or bring it up to date')
    .argument('[git-url]', 'a git repository of maze files', PUBLIC_COLLECTION_URL)
    .addHelpText('after', examples('mazes get', 'mazes get ../club-mazes'))
    .action((url: string) => {
      console.error(`cloning ${url}`);
      const { folder, mazeCount } = downloadMazes(url);
      console.log(`${mazeCount} maze files in ${folder}\n"micromouse regress" with no path now runs them.`);
    });
}
