import type { Command } from 'commander';
import { describePort, listPorts } from '../../../hal/serial/ports.ts';
import { examples, printJson } from '../../terminal/output.ts';
import { register as registerCalibrate } from './calibrate.ts';
import { register as registerCheck } from './check.ts';
import { register as registerConsole } from './console.ts';
import { register as registerFlash } from './flash.ts';
import { register as registerServe } from './serve.ts';
import { register as registerTrial } from './trial.ts';
import { register as registerTune } from './tune.ts';

export function register(program: Command): void {
  const board = program
    .command('board')
    .description('find, flash, test and tune a board, or serve a virtual one')
    .addHelpText('after', examples('board list', 'board check --port /dev/ttyUSB0'));
  board
    .command('list')
    .description('show the serial ports, with a * at those that may be a board')
    .option('--json', 'print the list as JSON')
    .addHelpText('after', examples('board list'))
    .action(list);
  for (const registerPart of [
    registerFlash,
    registerCheck,
    registerTune,
    registerConsole,
    registerTrial,
    registerCalibrate,
    registerServe,
  ])
    registerPart(board);
}

async function list(flags: { readonly json?: boolean }): Promise<void> {
  const ports = await listPorts();
  if (flags.json) printJson(ports);
  else if (ports.length === 0)
    console.log('No serial ports. Plug the board in with a cable that carries data.');
  else for (const port of ports) console.log(`${port.likely ? '*' : ' '} ${describePort(port)}`);
}
