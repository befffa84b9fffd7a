// Prints plans in LLVM's syntax.
#include "Promises.h"
#include "RecordAsLLVMStruct.h"

#include <stdio.h>
#include <string.h>

static void printType(const Printer *out, LLVMType type);

static void printElement(const Printer *out, LLVMType type) {
  static const char *const names[] = {"i",        "ptr",   "half",
                                      "bfloat",   "float", "double",
                                      "x86_fp80", "fp128", "ppc_fp128"};
  if (type.lanes)
    abiPrintNumber(out, "<", type.lanes, " x ");
  abiPrint(out, names[type.scalar]);
  if (type.scalar == FIRABI_SCALAR_INTEGER)
    abiPrintNumber(out, "", type.bits, "");
  if (type.lanes)
    abiPrint(out, ">");
}

static void printSeparator(const Printer *out, const char **separator) {
  abiPrint(out, *separator);
  *separator = ", ";
}

static void printStruct(const Printer *out, const FirabiType *type) {
  const char *separator = " ";
  abiPrint(out, type->llvmPacked ? "<{" : "{");
  for (LLVMField field = {0}; abiNextLLVMField(type, &field);) {
    printSeparator(out, &separator);
    printType(out, field.type);
  }
  abiPrint(out, *separator == ',' ? " }" : "}");
  abiPrint(out, type->llvmPacked ? ">" : "");
}

static void printAggregate(const Printer *out, const FirabiType *type) {
  if (isSpelledAsBytes(type)) {
    abiPrintNumber(out, "[", type->size, " x i8]");
  } else if (type->kind == FIRABI_TYPE_ARRAY) {
    abiPrintNumber(out, "[", type->numMembers, " x ");
    printType(out, llvmInMemory(type->element));
    abiPrint(out, "]");
  } else {
    printStruct(out, type);
  }
}

static void printType(const Printer *out, LLVMType type) {
  if (type.shape == FIRABI_SHAPE_AGGREGATE) {
    printAggregate(out, type.aggregate);
  } else if (type.shape == FIRABI_SHAPE_ARRAY) {
    abiPrintNumber(out, "[", type.count, " x ");
    printElement(out, type);
    abiPrint(out, "]");
  } else if (type.shape == FIRABI_SHAPE_STRUCT) {
    for (uint32_t i = 0; i < type.count; ++i) {
      abiPrint(out, i ? ", " : "{ ");
      printElement(out, type);
    }
    abiPrint(out, " }");
  } else {
    printElement(out, type);
  }
}

static void printPieceType(const Printer *out, const FirabiValue *value,
                           const FirabiPiece *piece) {
  printType(out, piece->type);
  if (piece->role == FIRABI_ROLE_ADDRESS && value->addressSpace)
    abiPrintNumber(out, " addrspace(", value->addressSpace, ")");
}

/// Prints `separator` before the first attribute; returns whether there is one.
static bool printAttributes(const Printer *out, const char *separator,
                            const FirabiValue *value,
                            const FirabiPiece *piece) {
  bool any = false;
  for (unsigned bit = 0; nameOfPromise(bit); ++bit) {
    if (!(piece->attributes & (1U << bit)))
      continue;
    abiPrint(out, any ? " " : separator);
    abiPrint(out, nameOfPromise(bit));
    any = true;
  }
  if (piece->stackAlignment) {
    abiPrint(out, any ? " " : separator);
    abiPrintNumber(out, "alignstack(", piece->stackAlignment, ")");
    any = true;
  }
  if (piece->role == FIRABI_ROLE_ADDRESS && namesItsType(value)) {
    abiPrint(out, any ? " " : separator);
    abiPrint(out, nameOfPassing(value->passing));
    abiPrint(out, "(");
    printType(out, llvmInMemory(value->type));
    abiPrintNumber(out, ") align ", value->alignment, "");
    any = true;
  }
  return any;
}

static void printResult(const Printer *out, const FirabiPlan *plan) {
  const FirabiValue *result = plan->values;
  if (plan->resultForm == FIRABI_RESULT_VOID) {
    abiPrint(out, "void");
    return;
  }
  if (printAttributes(out, "", result, result->pieces))
    abiPrint(out, " ");
  if (plan->resultForm == FIRABI_RESULT_BARE) {
    printType(out, result->pieces->type);
    return;
  }
  bool packed = plan->resultForm == FIRABI_RESULT_PACKED_STRUCT;
  const char *separator = packed ? "<{ " : "{ ";
  for (uint32_t i = 0; i < result->numPieces; ++i) {
    printSeparator(out, &separator);
    printType(out, result->pieces[i].type);
  }
  abiPrint(out, packed ? " }>" : " }");
}

static void printName(const Printer *out, const char *name) {
  static const char plain[] = "abcdefghijklmnopqrstuvwxyz"
                              "ABCDEFGHIJKLMNOPQRSTUVWXYZ$._-0123456789";
  if (*name && !name[strspn(name, plain)] && (*name < '0' || *name > '9')) {
    abiPrint(out, name);
    return;
  }
  abiPrint(out, "\"");
  for (; *name; ++name) {
    unsigned char c = (unsigned char)*name;
    bool escaped = c < ' ' || c > '~' || c == '"' || c == '\\';
    char text[4];
    snprintf(text, sizeof text, escaped ? "\\%02X" : "%c", c);
    abiPrint(out, text);
  }
  abiPrint(out, "\"");
}

static void printConvention(const Printer *out, const FirabiPlan *plan) {
  const char *name = llvmConventionOf(plan).name;
  if (name) {
    abiPrint(out, name);
    abiPrint(out, " ");
  }
}

/// Prints either the hidden lengths of some values, or their other parameters.
static void printParameters(const Printer *out, const char **separator,
                            const FirabiPlan *plan, size_t begin, size_t end,
                            bool lengths) {
  for (size_t i = begin; i < end; ++i) {
    const FirabiValue *value = &plan->values[i];
    for (uint32_t j = 0; j < value->numPieces && !isReturned(plan, value);
         ++j) {
      const FirabiPiece *piece = &value->pieces[j];
      if ((piece->role == FIRABI_ROLE_LENGTH) != lengths)
        continue;
      printSeparator(out, separator);
      printPieceType(out, value, piece);
      printAttributes(out, " ", value, piece);
    }
  }
}

void firabiPlanPrintDeclaration(const FirabiPlan *plan, const char *name,
                                FirabiPrintCallback callback, void *userData) {
  const Printer out = {callback, userData};
  abiPrint(&out, "declare ");
  printConvention(&out, plan);
  printResult(&out, plan);
  abiPrint(&out, " @");
  printName(&out, name);
  abiPrint(&out, "(");
  const char *separator = "";
  size_t firstUnnamed = (size_t)plan->numNamed + 1;
  printParameters(&out, &separator, plan, 0, firstUnnamed, false);
  printParameters(&out, &separator, plan, 0, firstUnnamed, true);
  if (plan->flags & FIRABI_SIGNATURE_VARIADIC) {
    printSeparator(&out, &separator);
    abiPrint(&out, "...");
  }
  abiPrint(&out, ")");
  separator = " ; unnamed: ";
  printParameters(&out, &separator, plan, firstUnnamed,
                  (size_t)plan->numArguments + 1, false);
}

void firabiValuePrintPieceType(const FirabiValue *value, size_t index,
                               FirabiPrintCallback callback, void *userData) {
  if (index < value->numPieces)
    printPieceType(&(Printer){callback, userData}, value,
                   &value->pieces[index]);
}

void firabiValuePrintPieceAttributes(const FirabiValue *value, size_t index,
                                     FirabiPrintCallback callback,
                                     void *userData) {
  if (index < value->numPieces)
    printAttributes(&(Printer){callback, userData}, "", value,
                    &value->pieces[index]);
}

/// Classifiers give no reason for what goes without saying.
static const char *plainReason(const FirabiValue *value) {
  unsigned attributes = value->pieces->attributes;
  if (attributes & FIRABI_ATTR_SIGNEXT)
    return "an integer, sign-extended";
  if (attributes & FIRABI_ATTR_ZEROEXT)
    return "an integer, zero-extended";
  if (isPointer(value->type))
    return "an address";
  if (isVector(value->type))
    return "a vector";
  return isAggregate(value->type) ? "an aggregate, as it is" : "a scalar";
}

void firabiValuePrintReason(const FirabiValue *value,
                            FirabiPrintCallback callback, void *userData) {
  Reason reason = value->reason;
  if (!reason.text)
    reason.text = plainReason(value);
  abiPrintReason(&(Printer){callback, userData}, reason);
}
