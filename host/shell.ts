/** As one word of a command that the user can paste into their shell. */
export function quoted(word: string): string {
  if (/^[\w.,:/=+-]+$/.test(word)) return word;
  return process.platform === 'win32' ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}
