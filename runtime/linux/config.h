// What LLVM's build would find out about glibc.
#define HAVE_STRERROR_R 1
#define HAVE_DECL_STRERROR_S 0
#define HAVE_BACKTRACE 1
#define BACKTRACE_HEADER <execinfo.h>
