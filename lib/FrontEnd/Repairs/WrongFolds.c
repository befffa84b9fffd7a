// flang folds a few intrinsics wrongly for certain constants, or never ends. It
// does not fold a name that starts with __builtin_, and lowers it as if it had
// no prefix. So these are left to run time; where the standard asks for a
// constant, flang refuses the expression at its line.
#include "Repairs.h"

#include <string.h>

typedef struct Reference {
  FlangDescribeArgument *describe;
  const void *call;
} Reference;

static FlangArgument argumentAt(Reference reference, size_t index) {
  return reference.describe(reference.call, index);
}

/// The folder takes a subnormal's leading bit to be set.
static bool hasSubnormal(Reference reference) {
  return argumentAt(reference, 0).hasSubnormal ||
         argumentAt(reference, 1).hasSubnormal;
}

/// The folder keeps 64 bits of the power, and adds to it in its own kind.
static bool hasLargePower(Reference reference) {
  FlangArgument power = argumentAt(reference, 1);
  return power.greatestExponent > (power.kind == 2 ? 13 : 62);
}

static bool hasEither(Reference reference) {
  return hasSubnormal(reference) || hasLargePower(reference);
}

static bool exceeds64Bits(Reference reference) {
  return argumentAt(reference, 0).greatestExponent > 63;
}

/// The folder first converts the argument to a REAL(4).
static bool changesClass(Reference reference) {
  FlangArgument x = argumentAt(reference, 0);
  return x.kind != 4 && (x.hasSubnormal || x.leastExponent < -125 ||
                         x.greatestExponent > (x.kind == 3 ? 128 : 127));
}

/// The folder makes a signed integer of a real, which lacks the top bit.
static bool needsTopBit(Reference reference) {
  FlangArgument x = argumentAt(reference, 0);
  FlangArgument kind = argumentAt(reference, 1);
  int bits = kind.isConstant ? 4 << kind.greatestExponent : 32;
  return x.isReal && x.greatestExponent == bits;
}

/// The folder converts the argument to the result's kind first, which may round
/// it up to a multiple of one half.
static bool changesKind(Reference reference) {
  FlangArgument x = argumentAt(reference, 0);
  FlangArgument kind = argumentAt(reference, 1);
  int digits = kind.greatestExponent < 3   ? 8
               : kind.greatestExponent < 4 ? 24
                                           : 53;
  return kind.isConstant && (!x.isConstant || x.closeness >= digits - 1);
}

/// The folder loses a subnormal REAL(2) on its way to a REAL(3).
static bool isSubnormalHalf(Reference reference) {
  FlangArgument x = argumentAt(reference, 0);
  return x.kind == 2 && x.hasSubnormal;
}

/// The folder makes a comparison of its bits, among which is the padding of a
/// REAL(10). For a REAL(8) it uses binary128, which crashes on Windows. With
/// -fdefault-integer-8 the folder itself crashes.
static bool isRealVariable(Reference reference) {
  FlangArgument x = argumentAt(reference, 0);
  return x.isReal && (!x.isConstant || x.defaultKind != 4);
}

static bool isIntegerVariable(Reference reference) {
  FlangArgument x = argumentAt(reference, 0);
  return !x.isReal && (!x.isConstant || x.defaultKind != 4);
}

/// Not the folder but the inliner, which knows these by name too, would start
/// from 64 bits of the least or the greatest integer.
static bool isWideInteger(Reference reference) {
  FlangArgument x = argumentAt(reference, 0);
  return x.kind == 16 && !x.isReal && !x.isUnsigned && !x.isConstant;
}

/// The folder and the inliner keep 64 bits of a shift, and add to them.
static bool hasLargeShift(Reference reference) {
  FlangArgument shift = argumentAt(reference, 1);
  return shift.isConstant ? shift.greatestExponent > 62 : shift.kind == 16;
}

/// The folder would claim every mode. LLVM may round a REAL(3) with code of its
/// own, which knows only the nearest.
static bool asksOfBrainFloat(Reference reference) {
  return argumentAt(reference, 1).kind == 3;
}

static bool isBrainFloat(Reference reference) {
  return argumentAt(reference, 0).kind == 3;
}

/// The folder's approximation has the range of a REAL(8).
static bool exceedsDouble(Reference reference) {
  FlangArgument x = argumentAt(reference, 0);
  return x.kind > 8 && x.greatestExponent > 4;
}

static const char *renameIntrinsic(const char *name,
                                   FlangDescribeArgument *describe,
                                   const void *call) {
  static const struct {
    const char *name, *other;
    bool (*isWrong)(Reference);
  } table[] = {
      {"exponent", "__builtin_exponent", hasSubnormal},
      {"fraction", "__builtin_fraction", hasSubnormal},
      {"rrspacing", "__builtin_rrspacing", hasSubnormal},
      {"mod", "__builtin_mod", hasSubnormal},
      {"modulo", "__builtin_modulo", hasSubnormal},
      {"scale", "__builtin_scale", hasLargePower},
      {"set_exponent", "__builtin_set_exponent", hasEither},
      {"is_iostat_end", "__builtin_is_iostat_end", exceeds64Bits},
      {"is_iostat_eor", "__builtin_is_iostat_eor", exceeds64Bits},
      {"erfc_scaled", "__builtin_erfc_scaled", exceedsDouble},
      {"__builtin_ieee_is_normal", "ieee_is_normal", changesClass},
      {"__builtin_ieee_support_rounding", "ieee_support_rounding",
       asksOfBrainFloat},
      {"__builtin_ieee_support_standard", "ieee_support_standard",
       isBrainFloat},
      {"cshift", "__builtin_cshift", hasLargeShift},
      {"eoshift", "__builtin_eoshift", hasLargeShift},
      {"aint", "__builtin_aint", changesKind},
      {"anint", "__builtin_anint", changesKind},
      // DBLE is lowered as a conversion to whatever type its result has.
      {"real", "__builtin_dble", isSubnormalHalf},
      {"maxval", "__builtin_maxval", isWideInteger},
      {"minval", "__builtin_minval", isWideInteger},
      {"uint", "__builtin_dble", needsTopBit},
      // flang has no lowering of this. WrongResults.c knows it by a type that
      // the other function cannot have.
      {"out_of_range", "__builtin_bgt", isRealVariable},
      {"out_of_range", "__builtin_ieee_unordered", isIntegerVariable}};
  for (size_t i = 0; i < COUNT_OF(table); ++i)
    if (!strcmp(name, table[i].name) &&
        table[i].isWrong((Reference){describe, call}))
      return table[i].other;
  return NULL;
}

/// The folder of OUT_OF_RANGE may ask for an integer of the real's size.
static const char *renameWithShortX87(const char *name,
                                      FlangDescribeArgument *describe,
                                      const void *call) {
  bool crashes = !strcmp(name, "out_of_range") && describe(call, 0).kind == 10;
  return crashes ? "__builtin_bgt" : renameIntrinsic(name, describe, call);
}

void avoidWrongFolds(Repairer *repairer) {
  repairer->hooks.renameIntrinsic =
      repairer->hooks.hasShortX87 ? renameWithShortX87 : renameIntrinsic;
}
