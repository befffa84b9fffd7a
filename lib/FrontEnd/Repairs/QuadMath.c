// musl, WebAssembly's C library, computes most functions of a binary128 in
// double precision.
#include "Editor.h"
#include "Repairs.h"

/// The runtime's names for those that have all their digits.
static const char *const wholeFunctions[] = {
    "Acos",      "Asin",      "Atan",  "Atan2",   "CAbs",   "Ceil",  "Cos",
    "FMA",       "Floor",     "Hypot", "Llround", "Lround", "Round", "Sin",
    "Nearbyint", "Remainder", "Sqrt",  "Tan",     "Trunc"};

static bool losesDigits(Task *task, MlirStringRef symbol) {
  const char *name = formatIn(task, "%.*s", (int)symbol.length, symbol.data);
  if (!hasPrefix(symbol, "_FortranA"))
    return false;
  name += strlen("_FortranA");
  const char *suffix = strstr(name, "F128");
  if (!suffix)
    return !strcmp(name, "ErfcScaled16") || !strcmp(name, "BesselJn_16") ||
           !strcmp(name, "BesselYn_16");
  for (size_t i = 0; i < COUNT_OF(wholeFunctions); ++i)
    if (name + strlen(wholeFunctions[i]) == suffix &&
        hasPrefix(str(name), wholeFunctions[i]))
      return false;
  return true;
}

void refuseQuadMath(Editor *editor) {
  Operations calls = findOperations(editor, "fir.call");
  for (size_t i = 0; i < calls.count; ++i) {
    MlirOperation callee = referentOf(editor, calls.items[i], "callee");
    if (callee.ptr &&
        losesDigits(editor->task, stringOf(attributeOf(callee, "sym_name"))))
      refuse(editor, calls.items[i],
             "this function of a REAL(16) cannot be computed",
             "has it only in double precision");
  }
}
