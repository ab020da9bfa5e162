import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot, scratchFolder, startMicromouse } from '../support/cli.ts';
import { codeBlocks, commandsIn, PAGES } from './code-blocks.ts';

// A `sh` block runs as it stands. A `console` block needs a robot, a network or a person.
const pages = PAGES.map((page) => [page, codeBlocks(page, 'sh').flatMap(commandsIn)]);

test.each(pages.filter(([, commands]) => commands.length > 0))(
  'the commands in %s work, in order',
  async (_, commands) => {
    const cwd = scratchFolder();
    for (const shipped of ['mazes/collection', 'examples', 'board', 'test/baselines']) {
      cpSync(join(projectRoot, shipped), join(cwd, shipped), { recursive: true });
    }
    for (const args of commands) {
      const { child, finished } = startMicromouse(args, { cwd });
      child.stdin.end();
      const { status, stderr } = await finished;
      expect(status, `${args.join(' ')}\n${stderr}`).toBe(0);
    }
  },
);
