// What LLVM's build would find out about MinGW.
#define HAVE_STRERROR_R 0
#define HAVE_DECL_STRERROR_S 1
