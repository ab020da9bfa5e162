import type { Command } from 'commander';
import { realClock } from '../hal/serial/clock.ts';
import type { PortOptions } from '../hal/serial/line-port.ts';
import { findPort, systemBinding } from '../hal/serial/ports.ts';
import { DEFAULT_BAUD_RATE } from '../hal/serial/wire.ts';
import { wholeNumber } from './arguments.ts';

export interface PortFlags {
  readonly port?: string;
  readonly baud: number;
}

const MIN_BAUD_RATE = 1200;
const MAX_BAUD_RATE = 4_000_000;

export function addPortOptions(command: Command, withoutPort = 'the only likely one'): Command {
  return command
    .option(
      '--port <path>',
      `the board's serial port, such as /dev/ttyUSB0 or COM3 (default: ${withoutPort})`,
    )
    .option('--baud <rate>', 'its baud rate', wholeNumber(MIN_BAUD_RATE, MAX_BAUD_RATE), DEFAULT_BAUD_RATE);
}

export async function resolvePort({ port, baud }: PortFlags): Promise<PortOptions> {
  return { path: port ?? (await findPort()), baudRate: baud, binding: systemBinding, clock: realClock };
}
