// A C API that parses C with clang, and reads declarations, layouts and
// attributes from its AST. All that it returns lives as long as the unit.
#ifndef FIRABI_CLANGAST_H
#define FIRABI_CLANGAST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ClangUnit ClangUnit;
typedef struct ClangDecl ClangDecl;
/// A type as it is written. Types that are written alike have one address.
typedef struct ClangType ClangType;

/// Where macros were expanded. `file` is NULL for what lies in no header.
typedef struct ClangPlace {
  const char *file;
  unsigned line, column;
} ClangPlace;

typedef struct ClangError {
  const char *message;
  ClangPlace place;
  bool isFatal, isInSystemHeader;
} ClangError;

/// Parses `text`. `command` is clang's command line, which lacks only the
/// input. Text that is nested too deeply for the stack is an error.
ClangUnit *clangParse(const char *const *command, size_t count,
                      const char *text, bool skipsBodies);
void clangDisposeUnit(ClangUnit *unit);

/// NULL past the last. Of a unit that has errors, ask only for names and
/// values.
const ClangError *clangGetError(const ClangUnit *unit, size_t index);

typedef enum ClangNameKind {
  CLANG_FUNCTION_NAME,
  CLANG_VARIABLE_NAME,
  CLANG_ENUMERATOR_NAME,
  CLANG_TYPE_NAME, ///< A typedef, or the tag of a record.
  CLANG_MACRO_NAME
} ClangNameKind;

typedef struct ClangName {
  ClangNameKind kind;
  const char *name;
  ClangPlace place;
  const ClangDecl *decl; ///< NULL for a macro.
  const ClangType *type;
  /// What `asm`, a pragma or overloading makes its symbol, without the prefix
  /// of all C names; or NULL. For a macro, the one name that it stands for.
  const char *label;
  unsigned alignment; ///< From a variable's own attributes; or 0.
  bool isExternal, isThreadLocal, isKernel, isOverloaded, isDefinition;
  bool isExpression;    ///< A macro without parameters that may be one.
  bool isInNamedHeader; ///< One that the unit's own text includes.
} ClangName;

/// Visits in order the declarations at file scope, or with C's linkage, and
/// then the macros.
void clangVisitNames(ClangUnit *unit, void (*visit)(const ClangName *, void *),
                     void *userData);

/// The text that a false #if left out; NULL past the last.
const char *clangGetSkippedText(ClangUnit *unit, size_t index, size_t *length);

typedef struct ClangValue {
  enum { CLANG_NO_VALUE, CLANG_INTEGER, CLANG_REAL, CLANG_STRING } kind;
  const char *text; ///< A number in decimal, or a string's bytes.
} ClangValue;

/// Of an enumerator, or of a variable that is constant.
ClangValue clangGetValue(ClangUnit *unit, const ClangDecl *decl);

const char *clangSpellDecl(ClangUnit *unit, const ClangDecl *decl);
/// "" if it has none.
const char *clangGetParameterName(const ClangDecl *function, size_t index);

typedef enum ClangTypeKind {
  CLANG_OTHER,
  CLANG_ALIAS, ///< A typedef, or another way to write `inner`.
  CLANG_VOID,
  CLANG_ARITHMETIC,
  CLANG_ENUM,
  CLANG_POINTER, ///< Also a parameter that is written as an array or function.
  CLANG_ARRAY,
  CLANG_VECTOR,
  CLANG_COMPLEX,
  CLANG_ATOMIC,
  CLANG_RECORD,
  CLANG_FUNCTION
} ClangTypeKind;

typedef struct ClangShape {
  ClangTypeKind kind;
  /// Of a typedef, a record or an arithmetic type; or NULL.
  const char *name;
  /// The pointee, the element, the result, or the type that it stands for.
  const ClangType *inner;
  /// Of elements or parameters; of a pointer, the length that is written.
  uint64_t count;
  bool isIncomplete; ///< It has no fields, no length, or no prototype.
} ClangShape;

/// Looks only at the outermost level, and takes constant time.
ClangShape clangGetShape(ClangUnit *unit, const ClangType *type);
const char *clangSpellType(ClangUnit *unit, const ClangType *type);

typedef struct ClangAlignment {
  unsigned value;
  bool isFromTypedef; ///< Or from an enum's attribute.
} ClangAlignment;

/// These give bytes. clang measures the types within `type` first, by
/// recursion, unless it has done so already.
ClangAlignment clangGetAlignment(ClangUnit *unit, const ClangType *type);
uint64_t clangGetSize(ClangUnit *unit, const ClangType *type);

typedef struct ClangField {
  const char *name; ///< "" if it has none.
  ClangPlace place;
  const ClangType *type;
  unsigned alignment; ///< From its own attributes; or 0.
  unsigned width;
  bool isBitField, isPacked;
} ClangField;

typedef struct ClangRecord {
  const ClangField *fields;
  size_t numFields;
  unsigned alignment, pack; ///< From its attribute and #pragma pack; or 0.
  bool isUnion, isPacked, isMSStruct, isTransparent;
} ClangRecord;

/// These take a complete CLANG_RECORD.
ClangRecord clangGetRecord(ClangUnit *unit, const ClangType *record);
uint64_t clangGetBitOffset(ClangUnit *unit, const ClangType *record,
                           size_t index);

typedef enum ClangConvention {
  CLANG_CC_C,
  CLANG_CC_STDCALL,
  CLANG_CC_FASTCALL,
  CLANG_CC_VECTORCALL,
  CLANG_CC_REGCALL,
  CLANG_CC_KERNEL,
  CLANG_CC_THISCALL,
  CLANG_CC_MS_ABI,
  CLANG_CC_SYSV_ABI,
  CLANG_CC_OTHER
} ClangConvention;

typedef struct ClangCall {
  ClangConvention convention;
  unsigned regparm;
  bool hasRegparm, isVariadic;
  bool passesObjectSize; ///< A parameter has the attribute of that name.
} ClangCall;

/// These take a CLANG_FUNCTION.
ClangCall clangGetCall(const ClangType *function);
const ClangType *clangGetParameter(const ClangType *function, size_t index);

/// In any dialect of C or C++ that clang knows.
bool clangIsKeyword(const char *name);

#ifdef __cplusplus
}
#endif
#endif
