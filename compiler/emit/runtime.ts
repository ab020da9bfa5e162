/** The few lines of C that the translated code leans on. Each is printed only if the code names it. */
import type { Fault } from '../tree.ts';

/** In the order of their numbers in the C. */
export const FAULTS: Readonly<Record<Fault, string>> = {
  INDEX: 'an index is outside its array',
  OVERFLOW: 'a result does not fit 32 bits',
  DIVISION: 'a number is divided by zero',
  UNDEFINED: 'a value is undefined',
  THROW: 'the code throws',
};

/** A helper for each type of integer, with `T` for the type and `$` for the suffix of its name. */
function forEachType(
  name: string,
  text: string,
  types = ['int', 'int32_t', 'uint32_t', 'int64_t'],
): [string, string][] {
  return types.map((type) => {
    const typed = typedName(name, type);
    return [typed, text.replace(/\bT\b/g, type).replace('$', typed)];
  });
}

export function typedName(name: string, type: string): string {
  return `${name}_${type.replace(/_t$/, '')}`;
}

/** Each comes after all that it uses. */
function helpers(prefix: string): [name: string, text: string][] {
  return [
    [
      'ROM',
      `/* An AVR keeps constants in its little RAM unless it is told otherwise, which takes GNU C. */
#if defined(__FLASH) && !defined(__cplusplus) && !defined(__STRICT_ANSI__)
#define ROM const __flash
#else
#define ROM const
#endif`,
    ],
    [
      'SHARED',
      `/* Marks memory that is read and written as several types. */
#ifdef __GNUC__
#define SHARED __attribute__((may_alias))
#else
#define SHARED
#endif`,
    ],
    [
      'INLINE',
      `#ifdef __GNUC__
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE static inline
#endif`,
    ],
    [
      'UNDEFINED',
      '/* Stands for undefined or null where there is otherwise a number. */\n#define UNDEFINED INT64_MIN',
    ],
    [
      'HALT',
      `/* Where the C could not go on as JavaScript does, it stops. The line's comment names the place in the source. */
enum { ${Object.keys(FAULTS)
        .map((fault) => `FAULT_${fault}`)
        .join(', ')} };
#define HALT(fault) halt(fault, __LINE__)
#ifdef __GNUC__
__attribute__((noreturn, noinline))
#endif
static void halt(int fault, int line) {
  ${prefix}halt(fault, line);
  for (;;) {}
}`,
    ],
    ['INSIDE', '#define INSIDE(index, length) ((uint32_t)(index) < (uint32_t)(length))'],
    [
      'AT',
      `#define AT(index, length) checked_index(index, length, __LINE__)
INLINE int32_t checked_index(int32_t index, int32_t length, int line) {
  if (!INSIDE(index, length)) halt(FAULT_INDEX, line);
  return index;
}`,
    ],
    [
      'FIT',
      `#define FIT(result) checked_result(result, __LINE__)
INLINE int32_t checked_result(int64_t result, int line) {
  if (result != (int32_t)result) halt(FAULT_OVERFLOW, line);
  return (int32_t)result;
}`,
    ],
    [
      'ADD',
      `#define ADD(a, b) checked_sum(a, b, __LINE__)
INLINE int32_t checked_sum(int32_t a, int32_t b, int line) {
  const int32_t sum = (int32_t)((uint32_t)a + (uint32_t)b);
  if (b >= 0 ? sum < a : sum > a) halt(FAULT_OVERFLOW, line);
  return sum;
}`,
    ],
    [
      'SUB',
      `#define SUB(a, b) checked_difference(a, b, __LINE__)
INLINE int32_t checked_difference(int32_t a, int32_t b, int line) {
  const int32_t difference = (int32_t)((uint32_t)a - (uint32_t)b);
  if (b >= 0 ? difference > a : difference < a) halt(FAULT_OVERFLOW, line);
  return difference;
}`,
    ],
    [
      'MUL',
      `#define MUL(a, b) checked_product(a, b, __LINE__)
/* A small chip is slow to multiply in 64 bits, which small factors do not need. */
static int32_t checked_large_product(int32_t a, int32_t b, int line) { return checked_result((int64_t)a * b, line); }
INLINE int32_t checked_product(int32_t a, int32_t b, int line) {
  return a == (int16_t)a && b == (int16_t)b ? a * b : checked_large_product(a, b, line);
}`,
    ],
    ['DIVISOR', '#define DIVISOR(value) ((value) == 0 ? HALT(FAULT_DIVISION) : (void)0, (value))'],
    [
      'DEFINED',
      '#define DEFINED(value, missing, fault) ((value) == (missing) ? HALT(fault) : (void)0, (value))',
    ],
    [
      'or_else',
      'INLINE int64_t or_else(int64_t value, int64_t otherwise) { return value == UNDEFINED ? otherwise : value; }',
    ],
    [
      'clz32',
      `static int clz32(uint32_t bits) {
  int zeros = 32;
  for (; bits != 0; bits >>= 1) zeros--;
  return zeros;
}`,
    ],
    ...forEachType('min', 'INLINE T $(T a, T b) { return a < b ? a : b; }'),
    ...forEachType('max', 'INLINE T $(T a, T b) { return a > b ? a : b; }'),
    ...forEachType('abs', 'INLINE T $(T a) { return a < 0 ? -a : a; }'),
    ...forEachType('sign', 'INLINE int $(T a) { return a > 0 ? 1 : a == 0 ? 0 : -1; }'),
    ...forEachType('floor', 'static T $(T a, T b) { return a / b - (a % b != 0 && (a > 0) != (b > 0)); }'),
    ...forEachType('ceil', 'static T $(T a, T b) { return a / b + (a % b != 0 && (a > 0) == (b > 0)); }'),
    [
      'round_int64',
      'static int64_t round_int64(int64_t a, int64_t b) { return floor_int64(2 * a + b, 2 * b); }',
    ],
  ];
}

/** What `code` needs above it. */
export function runtimeFor(code: string, prefix: string): string[] {
  const words = new Set(code.replace(/\/\*[\s\S]*?\*\//g, '').match(/\w+/g));
  const needed: string[] = [];
  for (const [name, text] of helpers(prefix).reverse()) {
    // A helper is needed for its own name, or for that of a function in it.
    if (![name, ...(text.match(/\b(halt|checked_\w+)(?=\(int)/g) ?? [])].some((word) => words.has(word)))
      continue;
    needed.unshift(text);
    for (const word of text.match(/\w+/g) ?? []) words.add(word);
  }
  return needed;
}
