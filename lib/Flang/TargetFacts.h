// What flang's front end takes from its host, and should take from the target.
#ifndef FIRABI_TARGETFACTS_H
#define FIRABI_TARGETFACTS_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct FlangKind {
  bool isReal; ///< Otherwise an integer.
  unsigned kind, size, alignment;
} FlangKind;

enum { FLANG_MAX_KINDS = 12 };

typedef struct FlangTargetFacts {
  /// Each is enabled, and so is the complex, logical or unsigned of its kind.
  FlangKind kinds[FLANG_MAX_KINDS];
  size_t numKinds;
  bool isBigEndian;
  /// Given the text of an intrinsic module, returns the text to use instead,
  /// from malloc. May be NULL, and may return NULL to keep the text.
  char *(*editModule)(const char *text, const void *userData);
  const void *userData;
  /// An edited module keeps the checksum by which other modules know it.
  /// `editModule` must then keep the length of the text.
  bool keepsChecksums;
} FlangTargetFacts;

#ifdef __cplusplus
}
#endif

#endif
