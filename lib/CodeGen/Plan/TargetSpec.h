// A target is a constant struct: layout facts, and the functions that classify
// and place.
#ifndef FIRABI_TARGETSPEC_H
#define FIRABI_TARGETSPEC_H

#include "TypeSystem.h"

typedef struct Planner Planner;
typedef struct Locator Locator;

/// One of the ABIs that a triple offers by name.
typedef struct NamedABI {
  const char *name;
  uint8_t floatRegisterSize; ///< The widest real it passes in a register.
  bool elfV2;
  const char *dataLayout; ///< Where it differs from the triple's.
  /// Without this feature, the next ABI in the list becomes the default.
  const char *needsFeature;
} NamedABI;

/// A feature that brings vector registers of this size for arguments.
typedef struct VectorFeature {
  const char *prefix;
  uint8_t size;
} VectorFeature;

typedef enum Platform {
  PLATFORM_ELF,
  PLATFORM_DARWIN,
  PLATFORM_WINDOWS,
  PLATFORM_MCU
} Platform;

typedef struct Classifier {
  /// Fills in the register budget; may be NULL.
  void (*begin)(Planner *planner);
  void (*classifyResult)(Planner *planner, const FirabiType *type);
  void (*classifyArgument)(Planner *planner, const FirabiType *type);
} Classifier;

typedef struct TargetSpec {
  Layout layout;
  Classifier classifier;
  const Locator *locator;
  Platform platform;
  const NamedABI *abis;                ///< The default first; ends with {0}.
  const VectorFeature *vectorFeatures; ///< Narrowest first; ends with {0}.
  uint8_t vectorRegisterSize;          ///< With no feature given.
  uint8_t maxRegparm;
  bool hasX86Conventions;
  bool rejectsNest;             ///< The back end fails on the attribute.
  const char *kernelConvention; ///< LLVM's name for it, on a GPU.
} TargetSpec;

struct FirabiTarget {
  TargetSpec spec; ///< A copy, adjusted to the features.
  NamedABI abi;
  TypeSystem types;
};

#endif
