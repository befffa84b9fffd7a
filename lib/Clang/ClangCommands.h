// A C API that reads compile_commands.json, with clang's reader.
#ifndef FIRABI_CLANGCOMMANDS_H
#define FIRABI_CLANGCOMMANDS_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ClangCommand {
  const char *folder, *file;
  const char *const *words; ///< With response files expanded.
  size_t count;
} ClangCommand;

/// `visit` borrows each command. Returns NULL, or an error from malloc.
char *clangVisitCommands(const char *path,
                         void (*visit)(const ClangCommand *, void *),
                         void *userData);

#ifdef __cplusplus
}
#endif
#endif
