const KEYWORDS = `alignas alignof and and_eq asm auto bitand bitor bool break case catch char class compl concept const
  consteval constexpr constinit continue decltype default delete do double else enum explicit export extern false float
  for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected
  public register requires restrict return short signed sizeof static struct switch template this throw true try typedef
  typeid typename typeof union unsigned using virtual void volatile while xor xor_eq`;
/** What compilers and the three headers define, or call by themselves, and the helpers of runtime.ts. */
const TAKEN = `AVR linux unix i386 main std NULL offsetof memcpy memmove memset memcmp SIZE_MAX WIN32 WIN64 ARDUINO F_CPU
  ROM SHARED INLINE UNDEFINED AT FIT ADD SUB MUL INSIDE DIVISOR DEFINED HALT halt clz32 or_else`;
const RESERVED = new Set(`${KEYWORDS} ${TAKEN}`.split(/\s+/));
const RESERVED_FORMS =
  /^_|_t$|_(int|u?int32|int64)$|^(U?INT|PTRDIFF|WCHAR|WINT|SIG_ATOMIC)\w*_(MIN|MAX|C|WIDTH)$|^(checked|mouse_logic|FAULT|MOUSE_LOGIC|SAVED)_/;

/** The nearest to `wanted` that C and C++ allow, and that is not in use. */
export function freeName(wanted: string, isInUse: (name: string) => boolean): string {
  const letters = wanted.replace(/\W+/g, '_').replace(/^_+/, '');
  const base = RESERVED_FORMS.test(letters) || !/^[a-z]/i.test(letters) ? `the_${letters}_` : letters;
  let name = base;
  for (let number = 2; RESERVED.has(name) || isInUse(name); number++) name = `${base}_${number}`;
  return name;
}

/** `cellCount` becomes `CELL_COUNT`. */
export function constantCase(name: string): string {
  return name.replace(/([a-z0-9])([A-Z])/g, '$1_$2').toUpperCase();
}

/** The names at the top level of the C. */
export class Names {
  private readonly inUse: Set<string>;
  readonly given = new Map<unknown, string>();
  /** Those of the last printing, which include the ones that this printing has yet to reach. */
  private readonly expected: ReadonlySet<string>;

  /** `ownNames` are given as they are, to the entry points. */
  constructor(ownNames: readonly string[], last?: Names) {
    this.inUse = new Set(ownNames);
    this.expected = last?.inUse ?? new Set();
  }

  /** Whether the last printing had all of these names, so that its locals have kept clear of them. */
  get wereExpected(): boolean {
    return [...this.inUse].every((name) => this.expected.has(name));
  }

  /** Whether a local or a member must keep clear of this name. */
  isTaken(name: string): boolean {
    return this.inUse.has(name) || this.expected.has(name);
  }

  /** The same key always gets the same name. */
  of(key: unknown, wanted: string): string {
    // The loops that reset arrays count with `i`.
    const name =
      this.given.get(key) ?? freeName(wanted, (candidate) => candidate === 'i' || this.inUse.has(candidate));
    this.given.set(key, name);
    this.inUse.add(name);
    return name;
  }
}
