// A program and its DLLs each have a description of a derived type. The
// compiler names each by its symbol; see lib/FrontEnd/Repairs/TypeIdentity.c.
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/// The start of flang's DerivedType.
typedef struct Description {
  char bindings[64];
  const char *name;
  size_t length;
} Description;

/// Either may be NULL. Other compilers give a type only its own name, which a
/// type in another module may share.
bool firabiRuntimeIsSameType(const Description *a, const Description *b) {
  return a == b ||
         (a && b && a->length == b->length && a->length > 2 &&
          !memcmp(a->name, "_Q", 2) && !memcmp(a->name, b->name, a->length));
}
