// A target is a constant struct: layout facts, and the functions that classify
// and place.
#ifndef FIRABI_TARGETSPEC_H
#define FIRABI_TARGETSPEC_H

#include "Errors.h"
#include "System.h"
#include "TargetTypes.h"
#include "Toolchain.h"

typedef struct Planner Planner;
typedef struct Locator Locator;

/// One of the ABIs that a triple offers by name.
typedef struct NamedABI {
  const char *name;          ///< "" for a default that is not listed.
  const char *alias;         ///< Another compiler's name for it; may be NULL.
  uint8_t floatRegisterSize; ///< The widest real it passes in a register.
  bool elfV2, followsGCC;
  bool isBackEndOption;   ///< LLVM must be told its name.
  const char *dataLayout; ///< Where it differs from the triple's.
  const char *features;   ///< Without which LLVM would not follow it.
  const Stubs *stubs;     ///< Where they depend on the ABI.
} NamedABI;

/// The flavour of an architecture's convention that a system uses.
typedef enum Platform {
  PLATFORM_ELF,
  PLATFORM_DARWIN,
  PLATFORM_WINDOWS,
  PLATFORM_MCU
} Platform;

/// BackEndFaults.h explains these.
typedef enum BackEndFault {
  FAULT_NONE,
  FAULT_OLD_STACK_POINTER,
  FAULT_LOSES_TRUNCATION,
  FAULT_IGNORES_ALIGNSTACK
} BackEndFault;

typedef struct LLVMConvention {
  const char *name; ///< NULL for C's.
  unsigned number;
} LLVMConvention;

typedef struct Classifier {
  /// Fills in the register budget; may be NULL.
  void (*begin)(Planner *planner);
  void (*classifyResult)(Planner *planner, const FirabiType *type);
  void (*classifyArgument)(Planner *planner, const FirabiType *type);
} Classifier;

/// How clang departs from the usual rule for a record that must not be copied.
typedef enum ClassRule {
  CLASS_USUAL,
  CLASS_RESULT_INREG, ///< Under MSVC, the address of a result is marked inreg.
  CLASS_RESULT_FREE,  ///< That address takes none of the arguments' registers.
  CLASS_COPIES_SINGLE ///< It copies one that is just a real or a vector; GCC
                      ///< does not.
} ClassRule;

typedef struct TargetSpec {
  Layout layout;
  Toolchain toolchain;
  Classifier classifier;
  const Locator *locator;
  /// On x86-64, the convention that is not the system's own, and its rules.
  FirabiConvention otherConvention;
  Classifier otherClassifier;
  const Locator *otherLocator;
  Platform platform;
  BackEndFault backEndFault;
  /// Fits a copy of this spec to its target's system and features. Returns why
  /// that cannot be done, or NULL. May be NULL.
  const char *(*adapt)(FirabiTarget *target, const char *features);
  const NamedABI *abis; ///< Ends with {0}.
  const char *features; ///< What LLVM needs, where the named ABI says nothing.
  /// What it needs only to pass a vector, or a real that is like one.
  const char *vectorFeatures;
  /// What every processor that runs the system has, and LLVM does not assume.
  const char *systemFeatures;
  /// One that the target lacks, and without which LLVM takes a vector apart
  /// if its lanes have at least so many bits.
  const char *missingVectorFeature;
  uint8_t missingLaneBits;
  uint8_t defaultABI;
  uint8_t vectorRegisterSize;
  bool returnsSmallRecords; ///< In registers, where systems differ on that.
  bool lacksFloatRegisters; ///< The locator then cannot place a real.
  /// A bit-field of no width keeps the pair that follows it out of FARs.
  bool pairsMindZeroWidth;
  uint8_t maxRegparm;
  /// A variadic callee saves its floating-point registers only if a register
  /// tells it to.
  bool announcesFloats;
  bool hasX86Conventions;
  ClassRule classRule;
  bool rejectsNest;                ///< The back end fails on the attribute.
  LLVMConvention kernelConvention; ///< On a GPU.
} TargetSpec;

struct FirabiTarget {
  TargetSpec spec; ///< A copy, adapted.
  System system;
  NamedABI abi;
  TypeSystem types;
  const char *llvmTriple; ///< As it was given, but in words that LLVM knows.
  char features[];        ///< For LLVM: what the ABI needs, then the user's.
};

/// Whether `triple` names a target with the same rules.
ABI_SHARED bool abiIsTripleOf(const FirabiTarget *target, const char *triple);

#endif
