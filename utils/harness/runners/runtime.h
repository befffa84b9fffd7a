// What generated C and runtime.c share.
#ifndef RUNTIME_H
#define RUNTIME_H

enum { BITS, REAL, LOGICAL };

/// The bytes of a long double that are not padding.
#define LONG_DOUBLE_DATA (__LDBL_MANT_DIG__ == 64 ? 10 : sizeof(long double))

typedef void (*Procedure)(void);

/// A list of them ends with one of size 0.
typedef struct Leaf {
  unsigned offset, size;
  unsigned char kind, seed;
  const void *mask; ///< For bit-fields: a record in which their bits are set.
} Leaf;

typedef struct Test {
  void (*callFromC)(void);
  void (*callFromOther)(void);
  const Leaf *const *values; ///< The result, then the arguments.
} Test;

extern const Test tests[];

/// All by reference, which is right with any compiler.
void fill(const int *number, void *value);
void check(const int *number, void *value);
void scribble(const int *number, void *value);
void checkScribbled(const int *number, void *value);
void require(const int *number, const int *holds);

/// An integer's value, with bits above it that are no extension of it.
long long dirtied(const int *number);
void checkWidened(const int *number, const long long *value);

void checkExtension(int number, long long widened, long long reloaded);

/// Not a constant, so that alloca puts a guard at the top of the stack.
extern unsigned guardSize;
void fillGuard(unsigned char *guard);
void checkGuard(const unsigned char *guard);

#endif
