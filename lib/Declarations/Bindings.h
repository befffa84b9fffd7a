// Reads what C can see of a project's Fortran files, for one target.
#ifndef FIRABI_BINDINGS_H
#define FIRABI_BINDINGS_H

#include "Project.h"
#include "Setting.h"
#include "SourceType.h"

typedef enum BindingKind {
  BINDING_PROCEDURE,
  BINDING_VARIABLE, ///< Or a COMMON block.
  BINDING_CALL,     ///< Through an implicit interface.
  BINDING_FUNLOCS, ///< A call of which only the arguments that are given count.
  // These two have no symbol, but C may have something of the same name.
  BINDING_RECORD,
  BINDING_CONSTANT
} BindingKind;

typedef struct Binding {
  BindingKind kind;
  Declaration declaration;
  const char *symbol; ///< Its C name, interned.
  const char *value;  ///< Of a constant, as a literal with its kind.
  bool isBindC;
  bool isDefined; ///< A procedure whose body is in Fortran.
} Binding;

typedef struct Bindings {
  Binding *items; ///< In the setting's memory.
  size_t count;
  /// One for each file. They are kept from one target's reading to the next.
  struct FileState {
    bool isRead, isRejected; ///< On some target.
    bool isPortable;         ///< It declares the same on all.
  } *files;
  Words rejected; ///< On this target.
} Bindings;

typedef enum Reading {
  READ_ALL, ///< flang says once why it rejects a file.
  /// Only what may differ from an earlier target's, and quietly.
  READ_DIFFERENCES
} Reading;

/// Takes the files in an order in which their modules compile, and goes on
/// past those that flang rejects. Says why if it cannot start.
bool readBindings(Setting *setting, const Compilers *compilers,
                  const FortranFiles *files, Reading reading,
                  Bindings *bindings);

/// Equal names have one address, for as long as the compilers' context.
const char *internName(const Compilers *compilers, const char *name);

#endif
