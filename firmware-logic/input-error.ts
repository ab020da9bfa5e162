/** Something the user gave cannot be used. The message says where, what, and what to do about it. */
export class InputError extends Error {
  override readonly name: string = 'InputError';
}
