// flang gives every target its host's kinds, each aligned to its own size.
#include "Repairs.h"

/// A runtime library has binary128 only where that is C's long double. flang
/// gives every x86-64 the x87's format.
bool hasRealKind(const FirabiTarget *target, unsigned kind) {
  const Layout *layout = &target->types.layout;
  if (kind == 16)
    return layout->longDouble == FIRABI_SCALAR_FP128;
  return layout->longDouble == FIRABI_SCALAR_X86_FP80 ||
         (layout->x87Size && layout->hasInt128);
}

static void addKind(FlangHooks *hooks, unsigned kind, const FirabiType *type) {
  hooks->kinds[hooks->numKinds++] =
      (FlangKind){isReal(type) ? FLANG_REAL : FLANG_INTEGER, kind,
                  (unsigned)type->size, type->plain.alignment};
}

void enableKinds(Repairer *repairer) {
  repairer->hooks.hasShortX87 = repairer->target->types.layout.x87Size == 12;
  for (unsigned kind = 8; kind <= 16; kind += 2) {
    if (isPowerOfTwo(kind))
      addKind(&repairer->hooks, kind,
              firabiTypeGetInteger(repairer->types, 8 * kind, true, NULL));
    const FirabiType *real = firabiTypeGetReal(repairer->types, kind, NULL);
    if (real && (kind == 8 || hasRealKind(repairer->target, kind)))
      addKind(&repairer->hooks, kind, real);
  }
}
