#include "ClangAST.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Mangle.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/StringSaver.h"

using namespace clang;

struct ClangUnit final : DiagnosticConsumer {
  std::unique_ptr<llvm::MemoryBuffer> text;
  llvm::BumpPtrAllocator memory;
  llvm::UniqueStringSaver strings{memory};
  std::vector<ClangError> errors;
  std::vector<SourceRange> skipped;
  std::unique_ptr<CompilerInstance> compiler;
  SyntaxOnlyAction action;
  bool isOpen = false;

  const char *keep(StringRef text) { return strings.save(text).data(); }
  ASTContext &context() const { return compiler->getASTContext(); }

  ClangPlace placeOf(SourceLocation location) {
    if (location.isInvalid())
      return {};
    const SourceManager &sources = compiler->getSourceManager();
    auto [id, offset] = sources.getDecomposedExpansionLoc(location);
    OptionalFileEntryRef file = sources.getFileEntryRefForID(id);
    if (!file || id == sources.getMainFileID())
      return {};
    return {keep(file->getName()), sources.getLineNumber(id, offset),
            sources.getColumnNumber(id, offset)};
  }

  void HandleDiagnostic(DiagnosticsEngine::Level level,
                        const Diagnostic &diagnostic) override {
    if (level < DiagnosticsEngine::Error)
      return;
    SmallString<128> message;
    diagnostic.FormatDiagnostic(message);
    SourceLocation location = diagnostic.getLocation();
    errors.push_back(
        {keep(message), placeOf(location), level == DiagnosticsEngine::Fatal,
         location.isValid() &&
             diagnostic.getSourceManager().isInSystemHeader(location)});
  }
};

static const ClangType *wrap(QualType type) {
  return static_cast<const ClangType *>(type.getAsOpaquePtr());
}

static QualType unwrap(const ClangType *type) {
  return QualType::getFromOpaquePtr(type);
}

static const Decl *unwrap(const ClangDecl *decl) {
  return reinterpret_cast<const Decl *>(decl);
}

/// clang's parser recurses without a limit. Once it has used half of the usual
/// stack, it sees only the end of the file.
static void guardStack(Preprocessor &preprocessor) {
  auto top = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  preprocessor.setTokenWatcher(
      [&preprocessor, top, isCut = false](const Token &token) mutable {
        auto here = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
        DiagnosticsEngine &engine = preprocessor.getDiagnostics();
        if (!isCut && (isCut = top - here > 4U << 20))
          engine.Report(token.getLocation(),
                        engine.getCustomDiagID(DiagnosticsEngine::Error,
                                               "nested too deeply"));
        if (isCut) {
          engine.setSuppressAllDiagnostics(true);
          const_cast<Token &>(token).setKind(tok::eof);
        }
      });
}

namespace {
struct SkipRecorder final : PPCallbacks {
  explicit SkipRecorder(ClangUnit *unit) : unit(unit) {}
  void SourceRangeSkipped(SourceRange range, SourceLocation /*end*/) override {
    unit->skipped.push_back(range);
  }
  ClangUnit *unit;
};
} // namespace

ClangUnit *clangParse(const char *const *command, size_t count,
                      const char *text, bool skipsBodies) {
  static const char name[] = "firabi-headers.c";
  auto *unit = new ClangUnit;
  std::vector<const char *> words(command, command + count);
  words.push_back(name);
  DiagnosticOptions quiet;
  quiet.IgnoreWarnings = true;
  CreateInvocationOptions options;
  options.Diags = CompilerInstance::createDiagnostics(
      *llvm::vfs::getRealFileSystem(), quiet, unit, false);
  if (std::shared_ptr<CompilerInvocation> job =
          createInvocation(words, options)) {
    job->getFrontendOpts().SkipFunctionBodies = skipsBodies;
    job->getFrontendOpts().DisableFree = false;
    unit->text = llvm::MemoryBuffer::getMemBufferCopy(text, name);
    job->getPreprocessorOpts().RetainRemappedFileBuffers = true;
    job->getPreprocessorOpts().addRemappedFile(name, unit->text.get());
    unit->compiler = std::make_unique<CompilerInstance>(job);
    CompilerInstance &compiler = *unit->compiler;
    compiler.createVirtualFileSystem();
    compiler.createDiagnostics(unit, false);
    unit->isOpen = compiler.createTarget() &&
                   unit->action.BeginSourceFile(
                       compiler, job->getFrontendOpts().Inputs.front());
  }
  if (unit->isOpen) {
    guardStack(unit->compiler->getPreprocessor());
    unit->compiler->getPreprocessor().addPPCallbacks(
        std::make_unique<SkipRecorder>(unit));
    if (llvm::Error error = unit->action.Execute())
      unit->errors.push_back(
          {unit->keep(toString(std::move(error))), {}, false, false});
  } else if (unit->errors.empty()) {
    unit->errors.push_back({"clang refuses the options", {}, false, false});
  }
  return unit;
}

void clangDisposeUnit(ClangUnit *unit) {
  if (unit && unit->isOpen)
    unit->action.EndSourceFile();
  delete unit;
}

const ClangError *clangGetError(const ClangUnit *unit, size_t index) {
  return index < unit->errors.size() ? &unit->errors[index] : nullptr;
}

/// A header may include itself.
static bool isInNamedHeader(const SourceManager &sources,
                            SourceLocation location) {
  FileID own = sources.getFileID(sources.getExpansionLoc(location));
  FileID outermost = own;
  for (FileID id = own; id.isValid() && id != sources.getMainFileID();
       id = sources.getFileID(sources.getIncludeLoc(id)))
    outermost = id;
  return sources.getFileEntryForID(own) == sources.getFileEntryForID(outermost);
}

static const char *labelOf(ClangUnit *unit, const NamedDecl *decl) {
  if (!decl->hasAttr<AsmLabelAttr>() && !decl->hasAttr<OverloadableAttr>())
    return nullptr;
  std::string symbol = ASTNameGenerator(unit->context()).getName(decl);
  StringRef label = symbol;
  label.consume_front(unit->context().getTargetInfo().getUserLabelPrefix());
  return unit->keep(label);
}

static ClangName describeName(ClangUnit *unit, const NamedDecl *decl) {
  const auto *variable = dyn_cast<VarDecl>(decl);
  const auto *function = dyn_cast<FunctionDecl>(decl);
  const auto *type = dyn_cast<TypeDecl>(decl);
  ClangName name = {};
  name.kind = variable   ? CLANG_VARIABLE_NAME
              : function ? CLANG_FUNCTION_NAME
              : type     ? CLANG_TYPE_NAME
                         : CLANG_ENUMERATOR_NAME;
  name.name = decl->getIdentifier()->getNameStart();
  name.place = unit->placeOf(decl->getLocation());
  name.decl =
      reinterpret_cast<const ClangDecl *>(static_cast<const Decl *>(decl));
  name.type = wrap(type ? unit->context().getTypeDeclType(type)
                        : cast<ValueDecl>(decl)->getType());
  name.label = labelOf(unit, decl);
  name.alignment = variable ? variable->getMaxAlignment() / 8 : 0;
  name.isExternal =
      variable ? variable->isExternC() : function && function->isExternC();
  name.isThreadLocal = variable && variable->getTLSKind() != VarDecl::TLS_None;
  name.isKernel = decl->hasAttr<DeviceKernelAttr>();
  name.isOverloaded = decl->hasAttr<OverloadableAttr>();
  name.isExternal |= name.isOverloaded && decl->hasExternalFormalLinkage();
  name.isDefinition = function && function->isThisDeclarationADefinition();
  name.isInNamedHeader =
      isInNamedHeader(unit->compiler->getSourceManager(), decl->getLocation());
  return name;
}

static ClangName describeMacro(ClangUnit *unit, const IdentifierInfo *own,
                               const MacroInfo *macro) {
  ArrayRef<Token> body = macro->tokens();
  ClangName name = {};
  name.kind = CLANG_MACRO_NAME;
  name.name = own->getNameStart();
  name.place = unit->placeOf(macro->getDefinitionLoc());
  name.isExpression =
      macro->isObjectLike() && !body.empty() &&
      llvm::none_of(body, [](const Token &token) {
        return token.isOneOf(tok::l_brace, tok::r_brace, tok::semi);
      });
  if (name.isExpression && body.size() == 1 && body[0].is(tok::identifier))
    name.label = body[0].getIdentifierInfo()->getNameStart();
  name.isInNamedHeader =
      name.place.file && isInNamedHeader(unit->compiler->getSourceManager(),
                                         macro->getDefinitionLoc());
  return name;
}

static void visitDecls(const DeclContext *context,
                       llvm::function_ref<void(const NamedDecl *)> visit) {
  bool isOutermost = context->getRedeclContext()->isTranslationUnit();
  for (const Decl *decl : context->decls()) {
    const auto *named = dyn_cast<NamedDecl>(decl);
    const auto *function = dyn_cast<FunctionDecl>(decl);
    const auto *variable = dyn_cast<VarDecl>(decl);
    if (named && named->getIdentifier() && !decl->isImplicit() &&
        !decl->isInvalidDecl() && !decl->isTemplated() &&
        (isOutermost
             ? function || variable ||
                   isa<EnumConstantDecl, TypedefNameDecl, RecordDecl>(decl)
             : (function && function->isExternC()) ||
                   (variable && variable->isExternC())))
      visit(named);
    if (isa<EnumDecl, FunctionDecl, LinkageSpecDecl, NamespaceDecl>(decl))
      visitDecls(cast<DeclContext>(decl), visit);
  }
}

void clangVisitNames(ClangUnit *unit, void (*visit)(const ClangName *, void *),
                     void *userData) {
  if (!unit->isOpen)
    return;
  visitDecls(unit->context().getTranslationUnitDecl(),
             [&](const NamedDecl *decl) {
               ClangName name = describeName(unit, decl);
               visit(&name, userData);
             });
  const Preprocessor &preprocessor = unit->compiler->getPreprocessor();
  for (const auto &entry : preprocessor.macros())
    if (const MacroInfo *macro = preprocessor.getMacroInfo(entry.first)) {
      ClangName name = describeMacro(unit, entry.first, macro);
      visit(&name, userData);
    }
}

const char *clangGetSkippedText(ClangUnit *unit, size_t index, size_t *length) {
  if (index >= unit->skipped.size())
    return nullptr;
  const SourceManager &sources = unit->compiler->getSourceManager();
  const char *start = sources.getCharacterData(unit->skipped[index].getBegin());
  *length = sources.getCharacterData(unit->skipped[index].getEnd()) - start;
  return start;
}

ClangValue clangGetValue(ClangUnit *unit, const ClangDecl *decl) {
  if (const auto *constant = dyn_cast<EnumConstantDecl>(unwrap(decl)))
    return {ClangValue::CLANG_INTEGER,
            unit->keep(toString(constant->getInitVal(), 10))};
  const auto *variable = dyn_cast<VarDecl>(unwrap(decl));
  const Expr *given =
      variable && variable->getType().isConstant(unit->context())
          ? variable->getAnyInitializer()
          : nullptr;
  Expr::EvalResult result;
  if (!given || given->isValueDependent())
    return {};
  if (const auto *text = dyn_cast<StringLiteral>(given->IgnoreParenImpCasts());
      text && text->getCharByteWidth() == 1)
    return {ClangValue::CLANG_STRING, unit->keep(text->getString())};
  if (!given->EvaluateAsRValue(result, unit->context()))
    return {};
  if (result.Val.isInt())
    return {ClangValue::CLANG_INTEGER,
            unit->keep(toString(result.Val.getInt(), 10))};
  if (!result.Val.isFloat())
    return {};
  SmallString<48> digits;
  result.Val.getFloat().toString(digits);
  return {ClangValue::CLANG_REAL, unit->keep(digits)};
}

const char *clangSpellDecl(ClangUnit *unit, const ClangDecl *decl) {
  PrintingPolicy policy = unit->context().getPrintingPolicy();
  policy.TerseOutput = policy.PolishForDeclaration = true;
  policy.SuppressInitializers = true;
  std::string text;
  llvm::raw_string_ostream stream(text);
  unwrap(decl)->print(stream, policy);
  return unit->keep(text);
}

const char *clangGetParameterName(const ClangDecl *function, size_t index) {
  const IdentifierInfo *name = cast<FunctionDecl>(unwrap(function))
                                   ->getParamDecl(index)
                                   ->getIdentifier();
  return name ? name->getNameStart() : "";
}

static const RecordDecl *recordOf(const ClangType *type) {
  return unwrap(type)->getAsRecordDecl();
}

ClangShape clangGetShape(ClangUnit *unit, const ClangType *written) {
  const Type *type = unwrap(written).getTypePtr();
  auto shape = [](ClangTypeKind kind, QualType inner, uint64_t count = 0,
                  bool isIncomplete = false) {
    return ClangShape{kind, nullptr, wrap(inner), count, isIncomplete};
  };
  if (const auto *decayed = dyn_cast<DecayedType>(type)) {
    const auto *array =
        unit->context().getAsConstantArrayType(decayed->getOriginalType());
    return shape(CLANG_POINTER, decayed->getPointeeType(),
                 array ? array->getZExtSize() : 0);
  }
  if (const auto *alias = dyn_cast<TypedefType>(type))
    return {CLANG_ALIAS, unit->keep(alias->getDecl()->getName()),
            wrap(alias->desugar()), 0, false};
  if (const auto *alias = dyn_cast<PredefinedSugarType>(type))
    return {CLANG_ALIAS, alias->getIdentifier()->getNameStart(),
            wrap(alias->desugar()), 0, false};
  if (QualType next = type->getLocallyUnqualifiedSingleStepDesugaredType();
      next.getTypePtr() != type)
    return shape(CLANG_ALIAS, next);
  if (type->isVoidType())
    return shape(CLANG_VOID, {});
  if (const auto *builtin = dyn_cast<BuiltinType>(type))
    return {CLANG_ARITHMETIC,
            builtin->getNameAsCString(PrintingPolicy(LangOptions())), nullptr,
            0, false};
  if (isa<EnumType>(type) && !type->isIncompleteType())
    return shape(CLANG_ENUM, type->getAsEnumDecl()->getIntegerType());
  if (isa<PointerType, ReferenceType>(type))
    return shape(CLANG_POINTER, type->getPointeeType());
  if (const auto *array = dyn_cast<ConstantArrayType>(type))
    return shape(CLANG_ARRAY, array->getElementType(), array->getZExtSize());
  if (const auto *array = dyn_cast<ArrayType>(type))
    return shape(CLANG_ARRAY, array->getElementType(), 0, true);
  if (const auto *vector = dyn_cast<VectorType>(type);
      vector && !isa<ExtVectorType>(type))
    return shape(CLANG_VECTOR, vector->getElementType(),
                 vector->getNumElements());
  if (const auto *complex = dyn_cast<ComplexType>(type))
    return shape(CLANG_COMPLEX, complex->getElementType(), 2);
  if (const auto *atomic = dyn_cast<AtomicType>(type))
    return shape(CLANG_ATOMIC, atomic->getValueType());
  if (const auto *function = dyn_cast<FunctionProtoType>(type))
    return shape(CLANG_FUNCTION, function->getReturnType(),
                 function->getNumParams());
  if (const auto *function = dyn_cast<FunctionType>(type))
    return shape(CLANG_FUNCTION, function->getReturnType(), 0, true);
  if (!isa<RecordType>(type))
    return shape(CLANG_OTHER, {});
  const NamedDecl *named = recordOf(written)->getTypedefNameForAnonDecl();
  return {CLANG_RECORD,
          unit->keep((named ? named : recordOf(written))->getName()), nullptr,
          0, type->isIncompleteType()};
}

const char *clangSpellType(ClangUnit *unit, const ClangType *written) {
  QualType type = unwrap(written);
  if (const auto *decayed = dyn_cast<DecayedType>(type.getTypePtr()))
    type = decayed->getOriginalType();
  return unit->keep(type.getAsString(unit->context().getLangOpts()));
}

ClangAlignment clangGetAlignment(ClangUnit *unit, const ClangType *type) {
  TypeInfo info = unit->context().getTypeInfo(unwrap(type));
  return {info.Align / 8,
          info.AlignRequirement == AlignRequirementKind::RequiredByTypedef ||
              info.AlignRequirement == AlignRequirementKind::RequiredByEnum};
}

ClangRecord clangGetRecord(ClangUnit *unit, const ClangType *type) {
  const RecordDecl *record = recordOf(type);
  auto *fields = unit->memory.Allocate<ClangField>(
      std::distance(record->field_begin(), record->field_end()));
  size_t count = 0;
  for (const FieldDecl *field : record->fields())
    fields[count++] = {unit->keep(field->getName()),
                       unit->placeOf(field->getLocation()),
                       wrap(field->getType()),
                       field->getMaxAlignment() / 8,
                       field->isBitField() ? field->getBitWidthValue() : 0,
                       field->isBitField(),
                       field->hasAttr<PackedAttr>()};
  const auto *pack = record->getAttr<MaxFieldAlignmentAttr>();
  return {fields,
          count,
          record->getMaxAlignment() / 8,
          pack ? pack->getAlignment() / 8 : 0,
          record->isUnion(),
          record->hasAttr<PackedAttr>(),
          record->hasAttr<MSStructAttr>(),
          record->hasAttr<TransparentUnionAttr>()};
}

uint64_t clangGetSize(ClangUnit *unit, const ClangType *type) {
  return unit->context().getTypeSizeInChars(unwrap(type)).getQuantity();
}

uint64_t clangGetBitOffset(ClangUnit *unit, const ClangType *record,
                           size_t index) {
  return unit->context()
      .getASTRecordLayout(recordOf(record))
      .getFieldOffset(index);
}

static ClangConvention conventionOf(CallingConv convention) {
  switch (convention) {
  case CC_C:
    return CLANG_CC_C;
  case CC_X86StdCall:
    return CLANG_CC_STDCALL;
  case CC_X86FastCall:
    return CLANG_CC_FASTCALL;
  case CC_X86VectorCall:
    return CLANG_CC_VECTORCALL;
  case CC_X86RegCall:
    return CLANG_CC_REGCALL;
  case CC_DeviceKernel:
    return CLANG_CC_KERNEL;
  case CC_X86ThisCall:
    return CLANG_CC_THISCALL;
  case CC_Win64:
    return CLANG_CC_MS_ABI;
  case CC_X86_64SysV:
    return CLANG_CC_SYSV_ABI;
  default:
    return CLANG_CC_OTHER;
  }
}

ClangCall clangGetCall(const ClangType *type) {
  const auto *function = unwrap(type)->castAs<FunctionType>();
  const auto *prototype = dyn_cast<FunctionProtoType>(function);
  bool passesObjectSize = false;
  for (unsigned i = 0; prototype && i < prototype->getNumParams(); ++i)
    passesObjectSize |= prototype->getExtParameterInfo(i).hasPassObjectSize();
  return {conventionOf(function->getCallConv()), function->getRegParmType(),
          function->getHasRegParm(), prototype && prototype->isVariadic(),
          passesObjectSize};
}

const ClangType *clangGetParameter(const ClangType *function, size_t index) {
  return wrap(
      unwrap(function)->castAs<FunctionProtoType>()->getParamType(index));
}

bool clangIsKeyword(const char *name) {
  static const llvm::StringSet<> keywords = {
#define KEYWORD(word, languages) #word,
#define ALIAS(word, meaning, languages) word,
#define CXX_KEYWORD_OPERATOR(word, meaning) #word,
#include "clang/Basic/TokenKinds.def"
  };
  return keywords.contains(name);
}
