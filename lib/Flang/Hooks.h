// Lets a function take the place of one of flang's. The linker sends flang's
// calls to the hook, and the original stays at hand. CMakeLists.txt has the
// symbols.
#ifndef FIRABI_HOOKS_H
#define FIRABI_HOOKS_H

#define FLANG_HOOK(symbol) asm("__wrap_" symbol)
#define FLANG_ORIGINAL(symbol) asm("__real_" symbol)

#endif
