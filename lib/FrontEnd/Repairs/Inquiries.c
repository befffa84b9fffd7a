// Some inquiry functions give the answer for flang's host.
#include "Repairs.h"

#include <string.h>

/// A target whose mode is fixed has no flags either. Nor has it halting, so
/// that inquiry is folded to false.
static const char *denySupport(const char *name,
                               FlangDescribeArgument *describe,
                               const void *call) {
  enum { IEEE_NEAREST = 1 };
  bool isLacking = !strcmp(name, "__builtin_ieee_support_flag") ||
                   (!strcmp(name, "__builtin_ieee_support_rounding") &&
                    describe(call, 0).selector != IEEE_NEAREST);
  return isLacking ? "__builtin_ieee_support_halting" : NULL;
}

void answerInquiries(Repairer *repairer) {
  static const char *const addresses[] = {"sizeof", "loc", "malloc", NULL};
  static const char *const kinds[] = {"int_ptr_kind", NULL};
  repairer->hooks.kindOfAddress = firabiTargetGetPointerSize(repairer->target);
  repairer->hooks.givingAddresses = addresses;
  repairer->hooks.givingKindOfAddress = kinds;
  if (repairer->target->spec.toolchain.rounding == ROUNDING_FIXED)
    repairer->hooks.renameInquiry = denySupport;
}
