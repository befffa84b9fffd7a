#include "ImportC.h"

#include "BuiltinTypes.h"
#include "InferLayout.h"
#include "Tool.h"

#include <stdlib.h>
#include <string.h>

/// A pointer's target comes last, since it may hold by value what holds the
/// pointer.
typedef struct Pending {
  struct Pending *next;
  SourceType *pointer;
  CXType pointee;
} Pending;

static const SourceType *importCType(CImporter *importer, CXType type);

const char *keepString(Arena *arena, CXString string) {
  const char *text = clang_getCString(string);
  const char *kept = formatIn(arena, "%s", text ? text : "");
  clang_disposeString(string);
  return kept;
}

Place placeOfCursor(Arena *arena, CXCursor cursor) {
  Place place = {0};
  CXFile file = NULL;
  clang_getExpansionLocation(clang_getCursorLocation(cursor), &file,
                             &place.line, &place.column, NULL);
  if (file)
    place.file = keepString(arena, clang_getFileName(file));
  if (file && startsWith(place.file, "./"))
    place.file += 2;
  return place;
}

static const char *nameOfBuiltin(enum CXTypeKind kind) {
  static const char *const names[] = {[CXType_Bool] = "_Bool",
                                      [CXType_Char_U] = "char",
                                      [CXType_Char_S] = "char",
                                      [CXType_UChar] = "unsigned char",
                                      [CXType_SChar] = "signed char",
                                      [CXType_UShort] = "unsigned short",
                                      [CXType_Short] = "short",
                                      [CXType_UInt] = "unsigned int",
                                      [CXType_Int] = "int",
                                      [CXType_ULong] = "unsigned long",
                                      [CXType_Long] = "long",
                                      [CXType_ULongLong] = "unsigned long long",
                                      [CXType_LongLong] = "long long",
                                      [CXType_UInt128] = "unsigned __int128",
                                      [CXType_Int128] = "__int128",
                                      [CXType_Float] = "float",
                                      [CXType_Double] = "double",
                                      [CXType_LongDouble] = "long double"};
  return (size_t)kind < COUNT_OF(names) ? names[kind] : NULL;
}

/// The outermost typedef that C's standard has, such as int32_t; else NULL.
static const char *standardTypedefOf(CImporter *importer, CXType type) {
  for (;; type = clang_getTypedefDeclUnderlyingType(
              clang_getTypeDeclaration(type))) {
    if (type.kind == CXType_Elaborated)
      type = clang_Type_getNamedType(type);
    if (type.kind != CXType_Typedef)
      return NULL;
    const char *name = keepString(importer->arena, clang_getTypedefName(type));
    if (firabiTypeGetC(importer->types, name, NULL))
      return name;
  }
}

static const FirabiType *layOutScalar(CImporter *importer, CXType canonical,
                                      FirabiError *error) {
  const char *name = nameOfBuiltin(canonical.kind);
  // libclang 22 gives __bf16 no kind.
  if (!name && !strcmp(keepString(importer->arena,
                                  clang_getTypeSpelling(
                                      clang_getUnqualifiedType(canonical))),
                       "__bf16"))
    return abiGetReal(importer->types, FIRABI_SCALAR_BFLOAT, error);
  switch (canonical.kind) {
  case CXType_Half:
  case CXType_Float16:
    return abiGetReal(importer->types, FIRABI_SCALAR_HALF, error);
  case CXType_Float128:
    return abiGetReal(importer->types, FIRABI_SCALAR_FP128, error);
  case CXType_Ibm128:
    return abiGetReal(importer->types, FIRABI_SCALAR_PPC_FP128, error);
  default:
    return name ? firabiTypeGetC(importer->types, name, error)
                : abiFail(error, FIRABI_UNSUPPORTED, "firabi has no such type");
  }
}

static void *failOnPart(const SourceType *part, FirabiError *error) {
  return abiFail(error, FIRABI_UNSUPPORTED, "it holds a '%.60s', which %s",
                 part->spelling, part->fault ? part->fault : "is incomplete");
}

static const FirabiType *layOutSequence(CImporter *importer, CXType canonical,
                                        SourceType *type, FirabiError *error) {
  type->inner = importCType(importer, clang_getElementType(canonical));
  const FirabiType *element = type->inner->layout;
  long long count = clang_getNumElements(canonical);
  if (!element)
    return failOnPart(type->inner, error);
  if (canonical.kind == CXType_Vector)
    return firabiTypeGetVector(importer->types, element, (uint64_t)count,
                               error);
  if (canonical.kind == CXType_Complex)
    return isReal(element)
               ? abiGetComplex(importer->types, element->llvm.scalar, error)
               : abiFail(error, FIRABI_UNSUPPORTED, "its parts are integers");
  type->isSequence = count < 0;
  return firabiTypeGetArray(importer->types, element,
                            count < 0 ? 0 : (uint64_t)count, error);
}

typedef struct Search {
  enum CXCursorKind kind;
  bool isFound;
} Search;

static enum CXChildVisitResult findChild(CXCursor child, CXCursor parent,
                                         CXClientData search) {
  (void)parent;
  ((Search *)search)->isFound |=
      clang_getCursorKind(child) == ((Search *)search)->kind;
  return CXChildVisit_Continue;
}

static bool hasCAttribute(CXCursor cursor, enum CXCursorKind kind) {
  Search search = {kind, false};
  if (clang_Cursor_hasAttrs(cursor))
    clang_visitChildren(cursor, findChild, &search);
  return search.isFound;
}

typedef struct Cursors {
  CXCursor *items;
  size_t count;
} Cursors;

static enum CXVisitorResult addCursor(CXCursor cursor, CXClientData userData) {
  Cursors *cursors = userData;
  cursors->items = checkMemory(
      realloc(cursors->items, (cursors->count + 1) * sizeof cursor));
  cursors->items[cursors->count++] = cursor;
  return CXVisit_Continue;
}

static Cursors fieldsOf(CXType canonical) {
  Cursors cursors = {0};
  clang_Type_visitFields(canonical, addCursor, &cursors);
  return cursors;
}

static FirabiField describeField(CXCursor cursor, const Declaration *member) {
  FirabiField field = {member->type->layout, member->name,
                       .flags = hasCAttribute(cursor, CXCursor_PackedAttr)
                                    ? FIRABI_FIELD_PACKED
                                    : 0U};
  if (clang_Cursor_isBitField(cursor)) {
    field.flags |=
        FIRABI_FIELD_BITS | (*member->name ? 0U : FIRABI_FIELD_UNNAMED);
    field.width = (unsigned)clang_getFieldDeclBitWidth(cursor);
  } else if (field.type && member->type->form == FORM_VALUE &&
             member->type->isSequence) {
    field.flags |= FIRABI_FIELD_FLEXIBLE;
    field.type = member->type->inner->layout;
  }
  // A typedef may have an alignment of its own, higher or lower.
  long long alignment = clang_Type_getAlignOf(clang_getCursorType(cursor));
  if (field.type && alignment > 0 && alignment != field.type->alignment) {
    field.alignment = (unsigned)alignment;
    field.flags |= alignment < field.type->alignment ? FIRABI_FIELD_PACKED : 0U;
  }
  return field;
}

static const FirabiType *layOutRecord(CImporter *importer, CXType canonical,
                                      SourceType *type, FirabiError *error) {
  Arena *arena = importer->arena;
  CXCursor definition = clang_getTypeDeclaration(canonical);
  Cursors cursors = fieldsOf(canonical);
  Declaration *members = allocateIn(arena, cursors.count, sizeof *members);
  FirabiField *fields = allocateIn(arena, cursors.count, sizeof *fields);
  ObservedField *observed = allocateIn(arena, cursors.count, sizeof *observed);
  const Declaration *unknown = NULL;
  for (size_t i = 0; i < cursors.count; ++i) {
    CXCursor cursor = cursors.items[i];
    const char *name = keepString(arena, clang_getCursorSpelling(cursor));
    // libclang spells a member that has no name as its type.
    members[i] = (Declaration){
        strchr(name, '(') ? "" : name, placeOfCursor(arena, cursor),
        importCType(importer, clang_getCursorType(cursor))};
    fields[i] = describeField(cursor, &members[i]);
    observed[i] =
        (ObservedField){(uint64_t)clang_Cursor_getOffsetOfField(cursor),
                        hasCAttribute(cursor, CXCursor_AlignedAttr)};
    unknown = fields[i].type ? unknown : &members[i];
  }
  free(cursors.items);
  type->members = members;
  type->numMembers = cursors.count;
  if (unknown)
    return failOnPart(unknown->type, error);
  ObservedRecord record = {
      fields,
      observed,
      cursors.count,
      (clang_getCursorKind(definition) == CXCursor_UnionDecl
           ? FIRABI_RECORD_UNION
           : 0U) |
          (hasCAttribute(definition, CXCursor_PackedAttr) ? FIRABI_RECORD_PACKED
                                                          : 0U),
      (uint64_t)clang_Type_getSizeOf(canonical),
      (uint64_t)clang_Type_getAlignOf(canonical),
      hasCAttribute(definition, CXCursor_AlignedAttr)};
  return inferLayout(importer->types, &record, error);
}

static SourceType *addPointer(CImporter *importer, const char *spelling,
                              CXType pointee) {
  SourceType *pointer =
      addType(importer->arena,
              (SourceType){FORM_POINTER, spelling,
                           .layout = firabiTypeGetPointer(importer->types)});
  Pending *pending = allocateIn(importer->arena, 1, sizeof *pending);
  *pending = (Pending){importer->pending, pointer, pointee};
  importer->pending = pending;
  return pointer;
}

/// Looks through typedefs, but keeps those further in, which name kinds.
static CXType withoutTypedefs(CXType type) {
  while (type.kind == CXType_Typedef || type.kind == CXType_Elaborated)
    type = type.kind == CXType_Elaborated ? clang_Type_getNamedType(type)
                                          : clang_getTypedefDeclUnderlyingType(
                                                clang_getTypeDeclaration(type));
  return type.kind == clang_getCanonicalType(type).kind
             ? type
             : clang_getCanonicalType(type);
}

static bool isTransparentUnion(CImporter *importer, CXType type) {
  CXCursor definition = clang_getTypeDeclaration(clang_getCanonicalType(type));
  return clang_getCursorKind(definition) == CXCursor_UnionDecl &&
         clang_Cursor_hasAttrs(definition) &&
         strstr(keepString(importer->arena,
                           clang_getCursorPrettyPrinted(definition, NULL)),
                "transparent_union");
}

/// C passes an array or a function as a pointer.
static const SourceType *importParameter(CImporter *importer, CXType type) {
  CXType bare = withoutTypedefs(type);
  CXType element = clang_getArrayElementType(bare);
  if (element.kind != CXType_Invalid ||
      clang_getResultType(bare).kind != CXType_Invalid)
    return addPointer(importer,
                      keepString(importer->arena, clang_getTypeSpelling(type)),
                      element.kind == CXType_Invalid ? type : element);
  const SourceType *imported = importCType(importer, type);
  if (!imported->numMembers || !isTransparentUnion(importer, type))
    return imported;
  const SourceType *first = imported->members->type;
  return first->form == FORM_POINTER
             ? addType(importer->arena,
                       (SourceType){
                           FORM_POINTER, imported->spelling,
                           .layout = first->layout,
                           .inner = addType(
                               importer->arena,
                               (SourceType){FORM_ANY, .spelling = "void"})})
             : first;
}

static void readConvention(CXType canonical, SourceType *function) {
  static const FirabiConvention known[] = {
      [CXCallingConv_X86StdCall] = FIRABI_CC_STDCALL,
      [CXCallingConv_X86FastCall] = FIRABI_CC_FASTCALL,
      [CXCallingConv_X86VectorCall] = FIRABI_CC_VECTORCALL,
      [CXCallingConv_X86RegCall] = FIRABI_CC_REGCALL};
  enum CXCallingConv convention = clang_getFunctionTypeCallingConv(canonical);
  function->convention =
      (size_t)convention < COUNT_OF(known) ? known[convention] : FIRABI_CC_C;
  if (convention != CXCallingConv_C && !function->convention)
    function->fault = "has a calling convention that firabi lacks";
  // The spelling of a type ends with its own attributes.
  CXString spelling = clang_getTypeSpelling(canonical);
  const char *text = clang_getCString(spelling);
  size_t length = strlen(text);
  static const char ending[] = "regparm (N)))";
  if (length > sizeof ending &&
      startsWith(text + length - (sizeof ending - 1), "regparm ("))
    function->regparm = (unsigned)(text[length - 4] - '0');
  clang_disposeString(spelling);
}

/// `cursor` is null for the type of a pointer.
static void importFunction(CImporter *importer, CXType bare, CXCursor cursor,
                           SourceType *function) {
  Arena *arena = importer->arena;
  const SourceType *result = importCType(importer, clang_getResultType(bare));
  function->form = FORM_FUNCTION;
  function->inner = result->form == FORM_ANY ? NULL : result;
  function->hasPrototype = bare.kind == CXType_FunctionProto;
  function->isVariadic =
      function->hasPrototype && clang_isFunctionTypeVariadic(bare);
  function->numMembers =
      function->hasPrototype ? (size_t)clang_getNumArgTypes(bare) : 0;
  Declaration *members =
      allocateIn(arena, function->numMembers, sizeof *members);
  for (unsigned i = 0; i < function->numMembers; ++i) {
    CXCursor parameter = clang_Cursor_getArgument(cursor, i);
    members[i] = (Declaration){
        keepString(arena, clang_getCursorSpelling(parameter)),
        .type = importParameter(importer, clang_getArgType(bare, i))};
  }
  function->members = members;
  readConvention(clang_getCanonicalType(bare), function);
}

static void importValue(CImporter *importer, CXType type,
                        SourceType *imported) {
  CXType canonical = clang_getCanonicalType(type);
  FirabiError error;
  if (canonical.kind == CXType_Record) {
    imported->layout = layOutRecord(importer, canonical, imported, &error);
  } else if (canonical.kind != CXType_ExtVector &&
             clang_getElementType(canonical).kind != CXType_Invalid) {
    imported->layout =
        layOutSequence(importer, withoutTypedefs(type), imported, &error);
  } else {
    imported->standardName = standardTypedefOf(importer, type);
    if (canonical.kind == CXType_Enum)
      canonical = clang_getCanonicalType(
          clang_getEnumDeclIntegerType(clang_getTypeDeclaration(canonical)));
    imported->layout = layOutScalar(importer, canonical, &error);
    if (!imported->standardName)
      imported->standardName = nameOfBuiltin(canonical.kind);
  }
  if (!imported->layout) {
    imported->form = FORM_UNKNOWN;
    imported->fault =
        formatIn(importer->arena, "cannot be described: %s", error.message);
  }
}

static SourceType *importAnew(CImporter *importer, CXType type) {
  CXType bare = withoutTypedefs(type);
  const char *spelling =
      keepString(importer->arena, clang_getTypeSpelling(type));
  if (bare.kind == CXType_Atomic &&
      clang_Type_getAlignOf(bare) ==
          clang_Type_getAlignOf(clang_Type_getValueType(bare)) &&
      clang_getCanonicalType(clang_Type_getValueType(bare)).kind !=
          CXType_Record)
    return importAnew(importer, clang_Type_getValueType(bare));
  if (bare.kind == CXType_Pointer)
    return addPointer(importer, spelling, clang_getPointeeType(bare));
  SourceType *imported =
      addType(importer->arena, (SourceType){.spelling = spelling});
  bool isRecord = bare.kind == CXType_Record;
  if (bare.kind == CXType_Void)
    imported->form = FORM_ANY;
  else if (isRecord &&
           strstr(keepString(importer->arena, clang_getTypeSpelling(bare)),
                  "CFI_cdesc_t"))
    imported->form = FORM_DESCRIPTOR;
  else if (isRecord && clang_Type_getSizeOf(bare) < 0)
    imported->form = FORM_OPAQUE;
  else if (clang_getResultType(bare).kind != CXType_Invalid)
    importFunction(importer, bare, clang_getNullCursor(), imported);
  else
    importValue(importer, type, imported);
  return imported;
}

static const SourceType *importCType(CImporter *importer, CXType type) {
  const SourceType *imported = mapGet(&importer->known, type.data[0], 0);
  if (!imported) {
    imported = importAnew(importer, type);
    if (!mapPut(&importer->known, type.data[0], 0, imported))
      checkMemory(NULL);
  }
  return imported;
}

Declaration importCDeclaration(CImporter *importer, CXCursor cursor) {
  Arena *arena = importer->arena;
  CXType type = clang_getCursorType(cursor);
  Declaration declaration = {keepString(arena, clang_getCursorSpelling(cursor)),
                             .place = placeOfCursor(arena, cursor)};
  if (clang_getCursorKind(cursor) == CXCursor_FunctionDecl) {
    SourceType *function =
        addType(arena, (SourceType){.spelling = keepString(
                                        arena, clang_getTypeSpelling(type))});
    importFunction(importer, withoutTypedefs(type), cursor, function);
    declaration.type = function;
  } else {
    declaration.type = importCType(importer, type);
  }
  while (importer->pending) {
    Pending *pending = importer->pending;
    importer->pending = pending->next;
    pending->pointer->inner = importCType(importer, pending->pointee);
  }
  return declaration;
}
