// Debian's archive comes compiled, so the files here do for it what
// common/edits.txt does for LLVM's source. Each stands in front of a function.
// package.mk renames the function in the archive. The host's archive is flang's
// own, so there the linker's --wrap does that.
#ifndef FIRABI_RUNTIME_WRAP_H
#define FIRABI_RUNTIME_WRAP_H

#ifdef FOR_HOST
#define WRAPPER(symbol) __asm__("__wrap_" symbol)
#else
#define WRAPPER(symbol) __asm__(symbol)
#endif
#define WRAPPED(symbol) __asm__("__real_" symbol)

#endif
