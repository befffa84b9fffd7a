// Runs the generated calls, and checks every byte that they carry. It includes
// no headers, as some targets have no C library.
#include "runtime.h"

long read(int descriptor, void *bytes, unsigned long size);
long write(int descriptor, const void *bytes, unsigned long size);

static unsigned current;

static void print(const char *text, unsigned number) {
  char line[64];
  unsigned length = 0;
  while (*text)
    line[length++] = *text++;
  for (unsigned shift = 32; shift; shift -= 4)
    line[length++] = "0123456789abcdef"[number >> (shift - 4) & 15];
  line[length++] = '\n';
  if (write(1, line, length) < 0)
    __builtin_trap();
}

/// Byte `index` of a leaf, counted from the least significant. Integers are
/// negative and reals are normal. leaves.py has the same rule.
static unsigned char expected(const Leaf *leaf, unsigned index) {
  unsigned byte = leaf->seed + 29 * index;
  if (leaf->mask)
    return (unsigned char)byte;
  if (leaf->kind == LOGICAL)
    return index ? 0 : byte & 1;
  if (leaf->kind == REAL && index == leaf->size - 1U)
    return (byte & 0xAF) | 0x10;
  return (unsigned char)(byte | 0x80);
}

static unsigned char *byteOf(void *value, const Leaf *leaf, unsigned index) {
  if (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)
    index = leaf->size - 1 - index;
  return (unsigned char *)value + leaf->offset + index;
}

static unsigned char maskOf(const Leaf *leaf, unsigned index) {
  return leaf->mask
             ? *byteOf((void *)leaf->mask, &(Leaf){.size = leaf->size}, index)
             : 0xFF;
}

static void store(int number, void *value, unsigned char flip) {
  for (const Leaf *leaf = tests[current].values[number]; leaf->size; ++leaf)
    for (unsigned i = 0; i < leaf->size; ++i)
      *byteOf(value, leaf, i) ^=
          (*byteOf(value, leaf, i) ^ expected(leaf, i) ^ flip) &
          maskOf(leaf, i);
}

void fill(const int *number, void *value) { store(*number, value, 0); }

void scribble(const int *number, void *value) { store(*number, value, 1); }

static void compare(int number, void *value, unsigned char flip) {
  int wrong = 0;
  for (const Leaf *leaf = tests[current].values[number]; leaf->size; ++leaf)
    for (unsigned i = 0; i < leaf->size; ++i)
      wrong |= (*byteOf(value, leaf, i) ^ expected(leaf, i) ^ flip) &
               maskOf(leaf, i);
  print(wrong ? "wrong " : "right ", (unsigned)number);
}

void check(const int *number, void *value) { compare(*number, value, 0); }

void checkScribbled(const int *number, void *value) {
  compare(*number, value, 1);
}

void require(const int *number, const int *holds) {
  if (!*holds)
    print("wrong ", (unsigned)*number);
}

static long long padded(int number, unsigned char padding) {
  const Leaf *leaf = tests[current].values[number];
  unsigned long long bits = 0;
  for (unsigned i = 8; i--;)
    bits = bits << 8 | (i < leaf->size ? expected(leaf, i) : padding);
  return (long long)bits;
}

long long dirtied(const int *number) { return padded(*number, 0x5A); }

void checkWidened(const int *number, const long long *value) {
  checkExtension(*number, *value, padded(*number, 0xFF));
}

void checkExtension(int number, long long widened, long long reloaded) {
  if (widened != reloaded)
    print("wrong ", (unsigned)number);
}

enum { GUARD_BYTE = 0xA5 };
unsigned guardSize = 128;

void fillGuard(unsigned char *guard) {
  for (unsigned i = 0; i < guardSize; ++i)
    guard[i] = GUARD_BYTE;
}

void checkGuard(const unsigned char *guard) {
  for (unsigned i = 0; i < guardSize; ++i)
    if (guard[i] != GUARD_BYTE)
      print("trampled ", i);
}

/// The Fortran side is built without type descriptors. At -O0 it may still name
/// these two, but never reads them.
char ptrDescriptor __asm__("_QM__fortran_builtinsEXdtX__builtin_c_ptr");
char funptrDescriptor __asm__("_QM__fortran_builtinsEXdtX__builtin_c_funptr");

typedef struct Descriptor {
  volatile char *address;
  unsigned long long size;
} Descriptor;

/// At -O0, flang has its runtime copy a record with VALUE.
void copyRecord(const Descriptor *to, const Descriptor *from, const char *file,
                int line) __asm__("_FortranAAssignTemporary");
void copyRecord(const Descriptor *to, const Descriptor *from, const char *file,
                int line) {
  (void)file, (void)line;
  for (unsigned i = 0; i < from->size; ++i)
    to->address[i] = from->address[i];
}

#if defined(__clang__) && defined(__SSE2__)
/// On x86 LLVM may move a bfloat through a float, and libgcc 12 has no way
/// back. Such a float is exact, so nothing is rounded.
_Float16 truncateToBFloat(float wide) __asm__("__truncsfbf2");
_Float16 truncateToBFloat(float wide) {
  union {
    float wide;
    _Float16 halves[2]; // Returned as a bfloat is.
  } bits = {wide};
  return bits.halves[1];
}
#endif

/// Standard input names the first test to run, so that one can follow a crash.
/// With a full stop after its number, it is also the last.
int main(void) {
  char digit = 0;
  while (read(0, &digit, 1) == 1 && digit >= '0')
    current = 10 * current + (unsigned)(digit - '0');
  for (; tests[current].values; ++current) {
    print("begin ", current);
    tests[current].callFromC();
    tests[current].callFromOther();
    print("end ", current);
    if (digit == '.')
      break;
  }
  return 0;
}
