import fc from 'fast-check';

const WRECKAGE = ['', '0', '-1', '9', '1e9', '999', 'null', '[]', '{}', '"', ',', '\n', 'true', '\0'];

/** A valid text with a few pieces cut out or replaced, which gets deeper into a reader than random bytes do. */
export function spoiled(text) {
  const tokens = text.split(/(\W)/).filter(Boolean);
  const edit = fc.tuple(fc.nat(tokens.length - 1), fc.constantFrom(...WRECKAGE));
  return fc.array(fc.noBias(edit), { minLength: 1, maxLength: 2 }).map((edits) => {
    const replacements = new Map(edits);
    return tokens.map((token, index) => replacements.get(index) ?? token).join('');
  });
}
