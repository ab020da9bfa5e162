import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { RP2040 } from 'rp2040js';
import type { CompiledMouse } from '../compiler/library/compile-mouse.ts';
import { packagePath } from '../host/files.ts';

const FLASH_START = 0x10000000;
const RAM_START = 0x20000000;
const STACK_TOP = RAM_START + 0x40000;
/** In the two small banks above the main RAM. */
const ANSWER_ADDRESS = STACK_TOP;
/** A call has ended when the chip returns to here. */
const RETURN_ADDRESS = FLASH_START + 0x100000;
const MAX_CYCLES = 2e9;

export const OPTIMISATION = '-O2';

/** The compiled logic on an emulated RP2040, whose flash has no wait states. */
export class Rp2040Logic {
  readonly flashBytes: number;
  readonly ramBytes: number;
  deepestStackBytes = 0;
  private readonly chip = new RP2040();
  private readonly addresses: ReadonlyMap<string, number>;

  constructor({ source, header }: CompiledMouse) {
    const folder = mkdtempSync(join(tmpdir(), 'micromouse-'));
    const tool = (name: string, ...args: string[]): string =>
      execFileSync(`arm-none-eabi-${name}`, args, { cwd: folder, encoding: 'utf8' });
    writeFileSync(join(folder, 'mouse_logic.c'), source);
    writeFileSync(join(folder, 'mouse_logic.h'), header);
    tool(
      'gcc',
      ...`-mcpu=cortex-m0plus -mthumb -std=c99 ${OPTIMISATION} -Wall -Wextra -Werror -nostartfiles --specs=nano.specs -I.`.split(
        ' ',
      ),
      `-DANSWER_ADDRESS=${ANSWER_ADDRESS}`,
      `-Wl,-Ttext=${FLASH_START.toString(16)},-Tbss=${RAM_START.toString(16)},--entry=step`,
      ...['mouse_logic.c', packagePath('bench', 'rp2040-entry.c'), '-o', 'logic.elf'],
    );
    tool('objcopy', '-O', 'binary', '-j', '.text', '-j', '.rodata', 'logic.elf', 'logic.bin');
    const [text, data, bss] = tool('size', 'logic.elf').split('\n')[1].trim().split(/\s+/).map(Number);
    if (data > 0) throw new Error('the logic should have no data to copy at start-up');
    [this.flashBytes, this.ramBytes] = [text, bss];
    const symbols = tool('nm', 'logic.elf')
      .split('\n')
      .map((line) => line.split(' '));
    this.addresses = new Map(symbols.map(([address, , name]) => [name, Number.parseInt(address, 16)]));
    this.chip.flash.set(readFileSync(join(folder, 'logic.bin')));
    rmSync(folder, { recursive: true });
    this.chip.onBreak = () => {
      throw new Error('the logic halted');
    };
  }

  reset(): void {
    this.call('reset', []);
  }

  /** The cycles that the step and the reading of its motions took, and the command as rp2040-entry.c gives it. */
  step(
    walls: number,
    clockMs: number,
  ): { cycles: number; kind: number; turn: number; waitMs: number; motions: string[] } {
    const cycles = this.call('step', [walls, clockMs]);
    const word = (index: number): number => this.chip.readUint32(ANSWER_ADDRESS + 4 * index);
    const motions = Array.from(
      { length: word(3) },
      (_, index) => String.fromCharCode(word(4 + 2 * index)) + word(5 + 2 * index),
    );
    return { cycles, kind: word(0), turn: word(1), waitMs: word(2), motions };
  }

  private call(name: string, args: readonly number[]): number {
    const { core } = this.chip;
    const began = core.cycles;
    core.registers.set(args);
    [core.PC, core.SP, core.LR] = [this.addresses.get(name) as number, STACK_TOP, RETURN_ADDRESS | 1];
    while (core.PC !== RETURN_ADDRESS) {
      if (core.cycles - began > MAX_CYCLES) throw new Error(`${name} did not return`);
      core.executeInstruction();
      this.deepestStackBytes = Math.max(this.deepestStackBytes, STACK_TOP - core.SP);
    }
    return core.cycles - began;
  }
}
