#include "FIRNames.h"

#include "flang/Optimizer/Dialect/Support/KindMapping.h"
#include "flang/Optimizer/Support/InternalNames.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "llvm/Support/Regex.h"

struct FirKindMap : fir::KindMapping {
  using KindMapping::KindMapping;
};

FirKindMap *firKindMapCreate(MlirContext context, MlirStringRef text) {
  // flang's parser aborts on anything else.
  static const char entries[] =
      "^(([ail][0-9]+:[0-9]+|[cr][0-9]+:"
      "(Half|BFloat|Float|Double|X86_FP80|FP128|PPC_FP128))(,|$))*$";
  llvm::StringRef map = unwrap(text);
  if (!map.empty() && (map.ends_with(",") || !llvm::Regex(entries).match(map)))
    return nullptr;
  return new (std::nothrow)
      FirKindMap(unwrap(context), map, llvm::ArrayRef<FirKindMap::KindTy>());
}

void firKindMapDestroy(FirKindMap *map) { delete map; }

unsigned firKindMapGetIntegerBits(const FirKindMap *map, unsigned kind) {
  return map->getIntegerBitsize(kind);
}

unsigned firKindMapGetLogicalBits(const FirKindMap *map, unsigned kind) {
  return map->getLogicalBitsize(kind);
}

unsigned firKindMapGetCharacterBits(const FirKindMap *map, unsigned kind) {
  return map->getCharacterBitsize(kind);
}

FirSourceName firDemangle(MlirContext context, MlirStringRef symbol) {
  auto keep = [&](llvm::StringRef text) {
    return wrap(mlir::StringAttr::get(unwrap(context), text).getValue());
  };
  // flang's reader loops for ever on a code that it does not know.
  static const char codes[] =
      "^_Q(([CEFMNPST]|DT|EC)[^A-WYZ]*|(B|KN?)[0-9]+)*(Q.*)?$";
  if (!llvm::Regex(codes).match(unwrap(symbol)))
    return {keep(""), keep(""), false};
  auto [kind, parts] = fir::NameUniquer::deconstruct(unwrap(symbol));
  bool isGenerated = kind == fir::NameUniquer::NameKind::GENERATED;
  return {keep(isGenerated ? "" : parts.name),
          keep(parts.procs.empty() ? "" : parts.procs.back()), isGenerated};
}
