// What LLVM's build would find out about musl, from which these libraries come.
#define HAVE_STRERROR_R 1
#define HAVE_DECL_STRERROR_S 0
