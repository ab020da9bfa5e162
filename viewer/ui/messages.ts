/** The library's messages may end in advice for the command line, which is of no use to someone in the page. */
export function withoutFlags(message: string): string {
  const [cause, ...advice] = message.split(/(?<=\.) (?=[A-Z]|--)/);
  return [cause, ...advice.filter((sentence) => !/(^|\s)--[a-z]/.test(sentence))].join(' ');
}
