// The little of a C library that runtime.c needs, where Debian has none.
typedef __SIZE_TYPE__ size_t;

int main(void);

void *memcpy(void *to, const void *from, size_t size) {
  for (size_t i = 0; i < size; ++i)
    ((volatile char *)to)[i] = ((const char *)from)[i];
  return to;
}

void *memset(void *to, int byte, size_t size) {
  for (size_t i = 0; i < size; ++i)
    ((volatile char *)to)[i] = (char)byte;
  return to;
}

#if defined(__riscv) || defined(__loongarch__)
// Unoptimised, LLVM may carry a 16-bit real in a float and take it out again.
// Each travels as a float does, so any pair of inverses serves.
float widenHalf(float half) __asm__("__extendhfsf2");
float widenHalf(float half) { return half; }
float narrowToHalf(float wide) __asm__("__truncsfhf2");
float narrowToHalf(float wide) { return wide; }
float narrowToBFloat(float wide) __asm__("__truncsfbf2");
float narrowToBFloat(float wide) {
  union {
    float real;
    unsigned bits;
  } value = {wide};
  value.bits = value.bits >> 16 | 0xFFFF0000;
  return value.real;
}
#endif

#ifdef __wasm__

// run-wasm.js supplies read and write.
__attribute__((export_name("start"))) void start(void) { main(); }

#else

#if defined(__riscv)
#define SYSTEM_CALL "ecall", "a7", "a0", "a1", "a2"
enum { READ = 63, WRITE = 64, EXIT = 93 };
#elif defined(__loongarch__)
#define SYSTEM_CALL "syscall 0", "a7", "a0", "a1", "a2"
enum { READ = 63, WRITE = 64, EXIT = 93 };
#elif defined(__powerpc64__)
#define SYSTEM_CALL "sc", "r0", "r3", "r4", "r5"
enum { READ = 3, WRITE = 4, EXIT = 1 };
#elif defined(__sparc__)
#define SYSTEM_CALL "ta 0x10", "g1", "o0", "o1", "o2"
enum { READ = 3, WRITE = 4, EXIT = 1 };
#else
#define SYSTEM_CALL "int $0x80", "eax", "ebx", "ecx", "edx"
enum { READ = 3, WRITE = 4, EXIT = 1 };
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): asm takes bare string literals.
#define DEFINE_CALL(instruction, numberRegister, first, second, third)         \
  __attribute__((noinline)) static long call(long number, long a,              \
                                             const void *b, long c) {          \
    register long n __asm__(numberRegister) = number;                          \
    register long x __asm__(first) = a;                                        \
    register const void *y __asm__(second) = b;                                \
    register long z __asm__(third) = c;                                        \
    __asm__ volatile(instruction                                               \
                     : "+r"(n), "+r"(x), "+r"(y), "+r"(z)::"memory");          \
    return numberRegister[0] == 'e' ? n : x; /* x86 answers in eax. */         \
  }
// NOLINTEND(bugprone-macro-parentheses)
#define EXPAND(macro, ...) macro(__VA_ARGS__)
EXPAND(DEFINE_CALL, SYSTEM_CALL)

long read(int descriptor, void *bytes, unsigned long size) {
  return call(READ, descriptor, bytes, (long)size);
}

long write(int descriptor, const void *bytes, unsigned long size) {
  return call(WRITE, descriptor, bytes, (long)size);
}

void start(void) { call(EXIT, main(), 0, 0); }

#endif
