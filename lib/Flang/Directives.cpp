#include "Directives.h"
#include "Wrap.h"

#include "flang/Frontend/CompilerInstance.h"
#include "flang/Semantics/tools.h"

using Fortran::parser::CharBlock;
using Fortran::semantics::Scope;
using Fortran::semantics::Symbol;

static std::vector<std::pair<CharBlock, std::string>> takenDirectives;

void takeDirectives(CharBlock scanned) {
  takenDirectives.clear();
  static const llvm::StringRef start = "!dir$ ";
  if (!currentHooks || !currentHooks->takesDirective)
    return;
  for (llvm::StringRef line :
       llvm::split({scanned.begin(), scanned.size()}, '\n')) {
    line = line.ltrim();
    if (!line.starts_with(start))
      continue;
    std::string text = line.drop_front(start.size()).str();
    if (!currentHooks->takesDirective(text.c_str()))
      continue;
    takenDirectives.emplace_back(CharBlock(line.begin(), 1), text);
    std::fill_n(const_cast<char *>(line.data()), line.size(), ' ');
  }
}

/// A tag is a private generic interface with no procedures, which any flang
/// writes to a module file and reads back.
static std::string nameOfTag(const Symbol &symbol, unsigned number) {
  bool isCommon = symbol.has<Fortran::semantics::CommonBlockDetails>();
  return "firabi$" + std::to_string(number) + (isCommon ? "$$" : "$") +
         symbol.name().ToString();
}

unsigned tagsOf(const Symbol &given) {
  const Symbol &symbol = given.GetUltimate();
  const Symbol *interface = Fortran::semantics::FindInterface(symbol);
  unsigned tags = interface && interface != &symbol ? tagsOf(*interface) : 0;
  for (unsigned i = 0; i < FLANG_NUM_TAGS; ++i)
    if (symbol.owner().find(nameOfTag(symbol, i)) != symbol.owner().end())
      tags |= FLANG_FIRST_TAG << i;
  return tags;
}

static bool tagName(const FlangDirective *directive, const char *text,
                    bool isCommon, unsigned number) {
  const auto &scope = *static_cast<Scope *>(directive->scope);
  CharBlock name(text, strlen(text));
  // Inside a function, its name is that of its result.
  const Symbol *symbol = isCommon                  ? scope.FindCommonBlock(name)
                         : scope.GetName() == name ? scope.symbol()
                                                   : scope.FindSymbol(name);
  if (symbol && IsFunctionResult(*symbol)) // That of an ENTRY.
    symbol = scope.parent().FindSymbol(name);
  if (!symbol)
    return false;
  auto &owner = const_cast<Scope &>(symbol->GetUltimate().owner());
  owner.try_emplace(
      owner.context().SaveTempName(nameOfTag(symbol->GetUltimate(), number)),
      Fortran::semantics::Attrs{Fortran::semantics::Attr::PRIVATE},
      Fortran::semantics::GenericDetails{});
  return true;
}

static Scope &innermostAt(Scope &scope, CharBlock place) {
  for (Scope &child : scope.children())
    if (!child.IsDerivedType() && child.sourceRange().Contains(place))
      return innermostAt(child, place);
    else if (child.kind() == Scope::Kind::Module) // It holds its submodules.
      if (Scope &inner = innermostAt(child, place); &inner != &child)
        return inner;
  return scope;
}

using WriteModules = bool(void *writer);
WriteModules writeOwnModules FLANG_ORIGINAL(FLANG_WRITE_MODULES);
WriteModules writeTaggedModules FLANG_HOOK(FLANG_WRITE_MODULES);

bool writeTaggedModules(void *writer) {
  const FlangHooks &hooks = hooksAt(FLANG_STEP_DIRECTIVES);
  auto &context = currentInstance->getSemanticsContext();
  for (const auto &[place, text] : takenDirectives) {
    FlangDirective directive = {text.c_str(),
                                nullptr,
                                0,
                                0,
                                tagName,
                                &innermostAt(context.globalScope(), place)};
    if (auto range = context.allCookedSources().GetSourcePositionRange(place)) {
      directive.file = range->first.path->c_str();
      directive.line = range->first.line;
      directive.column = range->first.column;
    }
    hooks.readDirective(&directive, hooks.userData);
  }
  return writeOwnModules(writer);
}
