// The little of a C library that runtime.c needs, where Debian has none.
typedef __SIZE_TYPE__ size_t;
typedef __INTPTR_TYPE__ Word;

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

#if defined(__i386__) ? defined(_MSC_VER)                                      \
                      : defined(__x86_64__) && defined(__APPLE__)
// Unoptimised, LLVM may carry a bfloat in a float and take it out again.
_Float16 narrowToBFloat(float wide) __asm__("___truncsfbf2");
_Float16 narrowToBFloat(float wide) {
  union {
    float real;
    _Float16 halves[2];
  } value = {wide};
  return value.halves[1];
}
#endif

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

#ifdef __APPLE__
void bzero(void *to, size_t size) { memset(to, 0, size); }
void zeroBytes(void *to, size_t size) __asm__("___bzero");
void zeroBytes(void *to, size_t size) { memset(to, 0, size); }
#endif

#ifdef _MSC_VER
int _fltused; // NOLINT(bugprone-reserved-identifier): MSVC's name.
// Linux needs no probes of the stack, but on i686 the call also makes the room.
#ifdef __i386__
__asm__(".globl __chkstk; __chkstk: neg %eax; lea 4(%esp,%eax), %eax;"
        "xchg %eax, %esp; jmp *(%eax)");
#else
__asm__(".globl __chkstk; __chkstk: ret");
#endif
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
#elif defined(__aarch64__)
#define SYSTEM_CALL "svc 0", "x8", "x0", "x1", "x2"
enum { READ = 63, WRITE = 64, EXIT = 93 };
#elif defined(__x86_64__)
#define SYSTEM_CALL                                                            \
  "push %%rcx; push %%r11; syscall; pop %%r11; pop %%rcx", "rax", "rdi",       \
      "rsi", "rdx"
enum { READ = 0, WRITE = 1, EXIT = 60 };
#elif defined(__sparc__)
#define SYSTEM_CALL "ta 0x10", "g1", "o0", "o1", "o2"
enum { READ = 3, WRITE = 4, EXIT = 1 };
#else
#define SYSTEM_CALL "int $0x80", "eax", "ebx", "ecx", "edx"
enum { READ = 3, WRITE = 4, EXIT = 1 };
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): asm takes bare string literals.
#define DEFINE_CALL(instruction, numberRegister, first, second, third)         \
  __attribute__((noinline)) static Word call(Word number, Word a,              \
                                             const void *b, Word c) {          \
    register Word n __asm__(numberRegister) = number;                          \
    register Word x __asm__(first) = a;                                        \
    register const void *y __asm__(second) = b;                                \
    register Word z __asm__(third) = c;                                        \
    __asm__ volatile(instruction                                               \
                     : "+r"(n), "+r"(x), "+r"(y), "+r"(z)::"memory");          \
    return numberRegister[2] == 'x' ? n : x; /* x86 answers in eax. */         \
  }
// NOLINTEND(bugprone-macro-parentheses)
#define EXPAND(macro, ...) macro(__VA_ARGS__)
EXPAND(DEFINE_CALL, SYSTEM_CALL)

long read(int descriptor, void *bytes, unsigned long size) {
  return (long)call(READ, descriptor, bytes, (Word)size);
}

long write(int descriptor, const void *bytes, unsigned long size) {
  return (long)call(WRITE, descriptor, bytes, (Word)size);
}

#ifdef __x86_64__
__attribute__((force_align_arg_pointer))
#endif
void start(void) {
  call(EXIT, main(), 0, 0);
}

#endif
