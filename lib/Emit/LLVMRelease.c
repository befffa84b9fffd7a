#include "LLVMRelease.h"

#include <dlfcn.h>

/// The program's LLVM is the first that the loader finds. The emitter's calls
/// go to its own all the same, as LLVM's symbols have versions.
bool checkRelease(FirabiError *error) {
  union {
    void *address;
    void (*get)(unsigned *, unsigned *, unsigned *);
  } version = {dlsym(RTLD_DEFAULT, "LLVMGetVersion")};
  unsigned major = LLVM_VERSION_MAJOR;
  if (version.address)
    version.get(&major, NULL, NULL);
  if (major != LLVM_VERSION_MAJOR)
    return abiFail(
        error, FIRABI_UNSUPPORTED,
        "the program has LLVM %u, but firabi's emitter was built for "
        "LLVM %d; build it with that LLVM's FIRABI_LLVM_CONFIG",
        major, LLVM_VERSION_MAJOR);
  // LLVM 15 and earlier cannot tell their version.
  return !dlsym(RTLD_DEFAULT, "LLVMGetGlobalPassRegistry") ||
         LLVM_VERSION_MAJOR == 16 ||
         abiFail(error, FIRABI_UNSUPPORTED,
                 "the program has an LLVM before 16, but firabi's emitter was "
                 "built for LLVM %d",
                 LLVM_VERSION_MAJOR);
}
