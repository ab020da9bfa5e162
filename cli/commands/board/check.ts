import { type Command, Option } from 'commander';
import { DEFAULT_PROFILE } from '../../../hal/profile/presets/index.ts';
import { loadProfile } from '../../../hal/profile/profile-files.ts';
import { type CheckOptions, type CheckResult, checkBoard } from '../../../hil/bring-up/check/check-board.ts';
import { DeviceRig } from '../../../hil/rig/device-rig.ts';
import { openFloor } from '../../../hil/virtual-board/virtual-body.ts';
import { addPortOptions, type PortFlags, resolvePort } from '../../options/port-options.ts';
import { robotOption } from '../../options/robot-option.ts';
import { interruptibly } from '../../terminal/interruption.ts';
import { EXIT_FAILED, examples, printable, printJson } from '../../terminal/output.ts';
import { createDevice } from './serve.ts';

interface Flags extends PortFlags {
  readonly avr?: boolean;
  readonly robot?: string;
  readonly wheels?: boolean;
  readonly profile: string;
  readonly json?: boolean;
}

export function register(board: Command): void {
  addPortOptions(board.command('check'), 'the virtual board')
    .description('test a board against the protocol')
    .addOption(new Option('--avr', 'test the UKMARSBOT firmware on an emulated chip').conflicts('port'))
    .addOption(robotOption().conflicts('port'))
    .option('--wheels', 'also run the tests that turn the wheels: put the mouse on a stand first')
    .option('--profile <name|file>', 'the settings to give the board', DEFAULT_PROFILE.name)
    .option('--json', 'print the results as JSON')
    .addHelpText(
      'after',
      examples('board check', 'board check --port /dev/ttyUSB0 --wheels --profile mouse.json'),
    )
    .action(check);
}

async function check(flags: Flags): Promise<void> {
  const profile = loadProfile(flags.profile);
  const onResult = flags.json ? undefined : printResult;
  const results = await interruptibly(({ signal }) =>
    run(flags, { wheels: flags.wheels, profile, signal, onResult }),
  );
  const [passed, failed, skipped] = ['pass', 'fail', 'skip'].map(
    (status) => results.filter((result) => result.status === status).length,
  );
  const whySkipped = flags.wheels ? 'they turn the wheels of a board that has failed' : 'they need --wheels';
  if (flags.json) printJson({ results, summary: { passed, failed, skipped } });
  else
    console.log(
      `\n${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped: ${whySkipped}` : ''}`,
    );
  if (failed > 0) process.exitCode = EXIT_FAILED;
}

async function run(flags: Flags, options: CheckOptions): Promise<CheckResult[]> {
  if (flags.port !== undefined) return checkBoard(await resolvePort(flags), options);
  console.error(`Checking the ${flags.avr ? 'emulated' : 'virtual'} board. For a real one, give --port.`);
  const rig = new DeviceRig(await createDevice(flags, openFloor(1), { profile: options.profile }));
  return rig.run(checkBoard(rig.port, options));
}

function printResult({ name, status, message }: CheckResult): void {
  console.log(message === undefined ? `${status}  ${name}` : `FAIL  ${name}\n      ${printable(message)}`);
}
