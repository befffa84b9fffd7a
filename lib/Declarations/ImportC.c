#include "ImportC.h"

#include "BuiltinTypes.h"
#include "MakeRecord.h"
#include "Words.h"

#include <string.h>

typedef struct Node {
  SourceType type;
  const ClangType *written;
  ClangShape shape;
  ClangRecord record;
  TypedefAlignment typedefs;
  enum { SEEN, WAITING, IMPORTED } stage;
  bool isTransparent; ///< A union that is passed as its first field.
} Node;

typedef struct Pending {
  struct Pending *next;
  Node *node;
} Pending;

Place placeInHeader(ClangPlace place) {
  bool isDotted = place.file && startsWith(place.file, "./");
  return (Place){isDotted ? place.file + 2 : place.file, place.line,
                 place.column};
}

static Node *nodeOf(CImporter *importer, const ClangType *written) {
  Node *node = mapGet(&importer->known, written, 0);
  if (!node) {
    node = allocateIn(importer->task, 1, sizeof *node);
    node->written = written;
    node->shape = clangGetShape(importer->unit, written);
    remember(importer->task, &importer->known, written, 0, node);
  }
  return node;
}

static Node *schedule(CImporter *importer, Pending **list,
                      const ClangType *written) {
  Node *node = nodeOf(importer, written);
  if (node->stage != IMPORTED) {
    Pending *pending = allocateIn(importer->task, 1, sizeof *pending);
    *pending = (Pending){*list, node};
    *list = pending;
  }
  return node;
}

static const FirabiType *layOutArithmetic(CImporter *importer, const char *name,
                                          SourceType *type,
                                          FirabiError *error) {
  static const struct {
    const char *name;
    FirabiScalar format;
  } extensions[] = {{"__fp16", FIRABI_SCALAR_HALF},
                    {"_Float16", FIRABI_SCALAR_HALF},
                    {"__bf16", FIRABI_SCALAR_BFLOAT},
                    {"__float128", FIRABI_SCALAR_FP128},
                    {"__ibm128", FIRABI_SCALAR_PPC_FP128}};
  for (size_t i = 0; i < COUNT_OF(extensions); ++i)
    if (!strcmp(name, extensions[i].name))
      return abiGetReal(importer->types, extensions[i].format, error);
  type->standardName = name;
  return firabiTypeGetC(importer->types, name, error);
}

/// Where the message is full, the innermost cause is worth the most.
static void failOnPart(Task *task, SourceType *type, const SourceType *part) {
  const char *fault = part->fault ? part->fault : "is incomplete";
  type->form = FORM_UNKNOWN;
  type->fault =
      strlen(fault) > 100
          ? fault
          : formatIn(task, "cannot be described: it holds a '%.60s', which %s",
                     part->spelling, fault);
}

static const FirabiType *layOutSequence(CImporter *importer, Node *node,
                                        FirabiError *error) {
  const FirabiType *element = node->type.inner->layout;
  if (node->shape.kind == CLANG_VECTOR)
    return firabiTypeGetVector(importer->types, element, node->shape.count,
                               error);
  if (node->shape.kind == CLANG_COMPLEX)
    return isReal(element)
               ? abiGetComplex(importer->types, element->llvm.scalar, error)
               : abiFail(error, FIRABI_UNSUPPORTED, "its parts are integers");
  node->type.isSequence = node->shape.isIncomplete;
  return firabiTypeGetArray(importer->types, element, node->shape.count, error);
}

static FirabiField describeField(const ClangField *given,
                                 const SourceType *type) {
  FirabiField field = {type->layout, given->name,
                       given->isPacked ? FIRABI_FIELD_PACKED : 0U, given->width,
                       given->alignment};
  if (given->isBitField) {
    field.flags |=
        FIRABI_FIELD_BITS | (*given->name ? 0U : FIRABI_FIELD_UNNAMED);
  } else if (type->isSequence) {
    field.flags |= FIRABI_FIELD_FLEXIBLE;
    field.type = type->inner->layout;
  }
  return field;
}

static const FirabiType *layOutRecord(CImporter *importer, Node *node,
                                      FirabiError *error) {
  const ClangRecord *given = &node->record;
  size_t count = given->numFields;
  FirabiField *fields = allocateIn(importer->task, count, sizeof *fields);
  TypedefAlignment *typedefs =
      allocateIn(importer->task, count, sizeof *typedefs);
  for (size_t i = 0; i < count; ++i) {
    const Node *field = nodeOf(importer, given->fields[i].type);
    fields[i] = describeField(&given->fields[i], &field->type);
    typedefs[i] = field->typedefs;
  }
  FirabiRecord record = {fields, count,
                         (given->isUnion ? FIRABI_RECORD_UNION : 0U) |
                             (given->isPacked ? FIRABI_RECORD_PACKED : 0U) |
                             (given->isMSStruct ? FIRABI_RECORD_MS_STRUCT : 0U),
                         given->alignment, given->pack};
  const FirabiType *layout =
      abiGetRecordWithTypedefs(importer->types, &record, typedefs, error);
  for (size_t i = 0; layout && i < count; ++i)
    if (bitOffsetOf(layout, i) !=
        clangGetBitOffset(importer->unit, node->written, i))
      return abiFail(error, FIRABI_UNSUPPORTED,
                     "firabi and clang put its field %zu at different offsets",
                     i + 1);
  return layout;
}

/// Never returns a type that clang lays out otherwise. An array is as its
/// element is, but for the alignment that a typedef gave that.
static const FirabiType *layOut(CImporter *importer, Node *node,
                                FirabiError *error) {
  ClangTypeKind kind = node->shape.kind;
  if (kind == CLANG_OTHER || kind == CLANG_ATOMIC)
    return abiFail(error, FIRABI_UNSUPPORTED, "firabi has no such type");
  const FirabiType *layout =
      kind == CLANG_POINTER  ? firabiTypeGetPointer(importer->types)
      : kind == CLANG_RECORD ? layOutRecord(importer, node, error)
      : kind == CLANG_ARITHMETIC
          ? layOutArithmetic(importer, node->shape.name, &node->type, error)
          : layOutSequence(importer, node, error);
  if (!layout || kind == CLANG_ARRAY ||
      (layout->size == clangGetSize(importer->unit, node->written) &&
       layout->alignment ==
           clangGetAlignment(importer->unit, node->written).value))
    return layout;
  return abiFail(error, FIRABI_UNSUPPORTED,
                 "firabi and clang differ on its size or its alignment");
}

static void importValue(CImporter *importer, Node *node) {
  SourceType *type = &node->type;
  size_t numParts = type->inner ? 1 : type->numMembers;
  for (size_t i = 0; type->form == FORM_VALUE && i < numParts; ++i) {
    const SourceType *part = type->inner ? type->inner : type->members[i].type;
    type->hasAtomic |= part->hasAtomic;
    if (!part->layout) {
      failOnPart(importer->task, type, part);
      return;
    }
  }
  FirabiError error;
  if (!(type->layout = layOut(importer, node, &error))) {
    type->form = FORM_UNKNOWN;
    type->fault =
        formatIn(importer->task, "cannot be described: %s", error.message);
  }
}

static void importRecord(CImporter *importer, Node *node) {
  if (!strcmp(node->shape.name, "CFI_cdesc_t")) {
    node->type.form = FORM_DESCRIPTOR;
    return;
  }
  if (node->shape.isIncomplete) {
    node->type.form = FORM_OPAQUE;
    return;
  }
  size_t count = node->record.numFields;
  Declaration *members = allocateIn(importer->task, count, sizeof *members);
  for (size_t i = 0; i < count; ++i) {
    const ClangField *field = &node->record.fields[i];
    members[i] = (Declaration){field->name, placeInHeader(field->place),
                               .type = &nodeOf(importer, field->type)->type};
  }
  node->type.members = members;
  node->type.numMembers = count;
  node->isTransparent = node->record.isTransparent && count;
  importValue(importer, node);
}

static const SourceType *importParameter(CImporter *importer,
                                         const Node *node) {
  if (!node->isTransparent)
    return &node->type;
  const SourceType *first = node->type.members->type;
  if (first->form != FORM_POINTER)
    return first;
  const SourceType *any =
      addType(importer->task, (SourceType){FORM_ANY, .spelling = "void"});
  return addType(importer->task,
                 (SourceType){FORM_POINTER, node->type.spelling,
                              .layout = first->layout, .inner = any});
}

static void importFunction(CImporter *importer, Node *node) {
  static const FirabiConvention conventions[CLANG_CC_OTHER + 1] = {
      [CLANG_CC_STDCALL] = FIRABI_CC_STDCALL,
      [CLANG_CC_FASTCALL] = FIRABI_CC_FASTCALL,
      [CLANG_CC_VECTORCALL] = FIRABI_CC_VECTORCALL,
      [CLANG_CC_REGCALL] = FIRABI_CC_REGCALL,
      [CLANG_CC_KERNEL] = FIRABI_CC_KERNEL,
      [CLANG_CC_THISCALL] = FIRABI_CC_THISCALL,
      [CLANG_CC_MS_ABI] = FIRABI_CC_MS_ABI,
      [CLANG_CC_SYSV_ABI] = FIRABI_CC_SYSV_ABI};
  size_t count = node->shape.count;
  Declaration *members = allocateIn(importer->task, count, sizeof *members);
  for (size_t i = 0; i < count; ++i)
    members[i] = (Declaration){
        "",
        .type = importParameter(
            importer, nodeOf(importer, clangGetParameter(node->written, i)))};
  const SourceType *result = &nodeOf(importer, node->shape.inner)->type;
  ClangCall call = clangGetCall(node->written);
  node->type =
      (SourceType){FORM_FUNCTION,
                   "function",
                   call.convention == CLANG_CC_OTHER || call.passesObjectSize
                       ? "has a calling convention that firabi lacks"
                       : NULL,
                   .inner = result->form == FORM_ANY ? NULL : result,
                   .members = members,
                   .numMembers = count,
                   .hasPrototype = !node->shape.isIncomplete,
                   .isVariadic = call.isVariadic,
                   .convention = conventions[call.convention],
                   .hasRegparm = call.hasRegparm && importer->hasRegparm,
                   .regparm = importer->hasRegparm ? call.regparm : 0};
}

/// An alias, an enum or an atomic type is another type under a new name.
static void importAs(CImporter *importer, Node *node, const Node *inner) {
  const char *name = node->shape.name;
  node->type = inner->type;
  node->isTransparent = inner->isTransparent;
  node->type.isEnum |= node->shape.kind == CLANG_ENUM;
  node->type.hasAtomic |= node->shape.kind == CLANG_ATOMIC;
  if (name || node->shape.kind == CLANG_ENUM)
    node->type.spelling = clangSpellType(importer->unit, node->written);
  if (name && node->type.form == FORM_VALUE && isScalar(node->type.layout) &&
      firabiTypeGetC(importer->types, name, NULL))
    node->type.standardName = name;
}

static bool isLaidOutAs(CImporter *importer, const Node *atomic,
                        const Node *value) {
  return value->type.layout && !isRecord(value->type.layout) &&
         clangGetAlignment(importer->unit, atomic->written).value ==
             value->type.layout->alignment;
}

/// All that `node` holds by value has been imported.
static void importNode(CImporter *importer, Node *node) {
  ClangTypeKind kind = node->shape.kind;
  const Node *inner =
      node->shape.inner ? nodeOf(importer, node->shape.inner) : NULL;
  if (kind == CLANG_FUNCTION) {
    importFunction(importer, node);
  } else if (inner &&
             (kind == CLANG_ALIAS || kind == CLANG_ENUM ||
              (kind == CLANG_ATOMIC && isLaidOutAs(importer, node, inner)))) {
    importAs(importer, node, inner);
  } else {
    node->type = (SourceType){kind == CLANG_VOID      ? FORM_ANY
                              : kind == CLANG_POINTER ? FORM_POINTER
                                                      : FORM_VALUE,
                              clangSpellType(importer->unit, node->written),
                              .inner = inner ? &inner->type : NULL};
    if (kind == CLANG_POINTER && node->shape.count) {
      node->type.extents = (const int64_t *)&node->shape.count;
      node->type.rank = 1;
    }
    if (kind != CLANG_VOID)
      (kind == CLANG_RECORD ? importRecord : importValue)(importer, node);
  }
  if (node->type.layout) {
    ClangAlignment alignment = clangGetAlignment(importer->unit, node->written);
    unsigned given = alignment.isFromTypedef ? alignment.value : 0;
    node->type.alignment = given;
    node->typedefs = (TypedefAlignment){
        given, inner && kind == CLANG_ALIAS ? inner->typedefs.element : given};
  }
  node->stage = IMPORTED;
}

/// To spell each level of such a type would take quadratic time, and much
/// stack.
static bool isWrittenTooDeeply(CImporter *importer, ClangShape shape) {
  if (shape.kind == CLANG_FUNCTION || shape.kind == CLANG_ALIAS)
    return false;
  for (unsigned depth = 0; depth <= FIRABI_MAX_NESTING; ++depth) {
    if (shape.name || !shape.inner)
      return false;
    shape = clangGetShape(importer->unit, shape.inner);
  }
  return true;
}

static void scheduleParts(CImporter *importer, Node *node) {
  ClangShape shape = node->shape;
  if (isWrittenTooDeeply(importer, shape)) {
    node->type = (SourceType){
        FORM_UNKNOWN, "...",
        .fault = formatIn(importer->task, "is nested more than %d levels deep",
                          FIRABI_MAX_NESTING)};
    node->stage = IMPORTED;
    return;
  }
  node->stage = WAITING;
  if (shape.inner)
    schedule(importer,
             shape.kind == CLANG_POINTER ? &importer->pointedTo
                                         : &importer->held,
             shape.inner);
  for (size_t i = 0; shape.kind == CLANG_FUNCTION && i < shape.count; ++i)
    schedule(importer, &importer->held, clangGetParameter(node->written, i));
  if (shape.kind == CLANG_RECORD && !shape.isIncomplete)
    node->record = clangGetRecord(importer->unit, node->written);
  for (size_t i = 0; i < node->record.numFields; ++i)
    schedule(importer, &importer->held, node->record.fields[i].type);
}

static const SourceType *importCType(CImporter *importer,
                                     const ClangType *written) {
  const Node *root = schedule(importer, &importer->held, written);
  while (importer->held || importer->pointedTo) {
    if (!importer->held) {
      importer->held = importer->pointedTo;
      importer->pointedTo = NULL;
    }
    Node *node = importer->held->node;
    if (node->stage == SEEN)
      scheduleParts(importer, node);
    else if (node->stage == WAITING)
      importNode(importer, node);
    else
      importer->held = importer->held->next;
  }
  return &root->type;
}

Declaration importCDeclaration(CImporter *importer, const ClangName *name) {
  const SourceType *type = importCType(importer, name->type);
  if (name->kind == CLANG_FUNCTION_NAME) {
    Declaration *members =
        allocateIn(importer->task, type->numMembers, sizeof *members);
    for (size_t i = 0; i < type->numMembers; ++i)
      members[i] = (Declaration){clangGetParameterName(name->decl, i),
                                 .type = type->members[i].type};
    SourceType *function = addType(importer->task, *type);
    function->members = members;
    if (name->isKernel)
      function->convention = FIRABI_CC_KERNEL;
    type = function;
  }
  return (Declaration){name->name, placeInHeader(name->place), .type = type};
}
