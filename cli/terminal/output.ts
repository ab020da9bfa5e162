/** Set as `process.exitCode`: calling `process.exit` would cut short what is still on its way through a pipe. */
export const EXIT_FAILED = 1;
export const EXIT_BAD_INPUT = 2;

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value));
}

export function warn(message: string): void {
  console.error(`warning: ${printable(message)}`);
}

/** The closing part of a command's help. */
export function examples(...commands: string[]): string {
  return `\nExamples:\n${commands.map((command) => `  micromouse ${command}`).join('\n')}`;
}

/** Text from a file, a board or a program, without the control characters that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');
}
