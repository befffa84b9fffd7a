#include "FIROperations.h"

#include "flang/Optimizer/Dialect/FIROps.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/CAPI/Utils.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Parser/Parser.h"

MlirModule firModuleParse(MlirContext context, MlirStringRef source,
                          MlirStringRef name) {
  return wrap(mlir::parseSourceString<mlir::ModuleOp>(
                  unwrap(source), unwrap(context), unwrap(name))
                  .release());
}

void firOperationPrint(MlirOperation op, MlirOpPrintingFlags flags,
                       MlirStringCallback callback, void *userData) {
  mlir::detail::CallbackOstream stream(callback, userData);
  stream.SetBufferSize(1 << 16);
  unwrap(op)->print(stream, *unwrap(flags));
  stream.flush();
}

void firContextOmitOperationsFromDiagnostics(MlirContext context) {
  unwrap(context)->printOpOnDiagnostic(false);
}

MlirOperation
firBlockInsertOperationLike(MlirBlock block, MlirOperation before,
                            MlirOperation model, MlirLocation location,
                            size_t numResults, const MlirType *results,
                            size_t numOperands, const MlirValue *operands) {
  llvm::SmallVector<mlir::Type, 2> types;
  llvm::SmallVector<mlir::Value, 3> values;
  mlir::Operation *op =
      mlir::Operation::create(unwrap(location), unwrap(model)->getName(),
                              unwrapList(numResults, results, types),
                              unwrapList(numOperands, operands, values),
                              unwrap(model)->getRawDictionaryAttrs(),
                              unwrap(model)->getPropertiesStorage(), {}, 0);
  unwrap(block)->getOperations().insert(
      before.ptr ? unwrap(before)->getIterator() : unwrap(block)->end(), op);
  return wrap(op);
}

void firOperationRenameReferences(MlirOperation op,
                                  MlirStringRef (*rename)(MlirStringRef,
                                                          void *),
                                  void *userData) {
  mlir::AttrTypeReplacer replacer;
  replacer.addReplacement([&](mlir::FlatSymbolRefAttr old) {
    llvm::StringRef name = unwrap(rename(wrap(old.getValue()), userData));
    return name.empty() ? old
                        : mlir::FlatSymbolRefAttr::get(old.getContext(), name);
  });
  replacer.recursivelyReplaceElementsIn(unwrap(op));
}

namespace {
struct NameVisitor {
  llvm::ArrayRef<MlirIdentifier> names;
  bool (*visit)(MlirOperation, size_t, void *);
  void *userData;
  /// Names that were seen and not wanted, by a hash of their address.
  const void *unwanted[256] = {};

  bool enters(mlir::Operation &op) {
    const void *name = op.getName().getAsOpaquePointer();
    const void *&known =
        unwanted[llvm::DenseMapInfo<const void *>::getHashValue(name) % 256];
    if (known == name)
      return true;
    mlir::StringAttr identifier = op.getName().getIdentifier();
    for (auto [index, wanted] : llvm::enumerate(names))
      if (unwrap(wanted) == identifier)
        return visit(wrap(&op), index, userData);
    known = name;
    return true;
  }

  void lookInside(mlir::Operation &parent) {
    for (mlir::Region &region : parent.getRegions())
      for (mlir::Block &block : region)
        for (mlir::Operation &op : block)
          if (enters(op) && op.getNumRegions())
            lookInside(op);
  }
};
} // namespace

void firOperationVisitNamed(MlirOperation op, const MlirIdentifier *names,
                            size_t count,
                            bool (*visit)(MlirOperation, size_t, void *),
                            void *userData) {
  NameVisitor{{names, count}, visit, userData}.lookInside(*unwrap(op));
}

bool firOperationMayWrite(MlirOperation op) {
  auto effects = mlir::getEffectsRecursively(unwrap(op));
  return !effects || llvm::any_of(*effects, [](const auto &effect) {
    return mlir::isa<mlir::MemoryEffects::Write, mlir::MemoryEffects::Free>(
        effect.getEffect());
  });
}

bool firOperationMayTouchMemory(MlirOperation op) {
  return !mlir::isMemoryEffectFree(unwrap(op));
}

bool firAccessHasHints(MlirOperation op) {
  if (auto load = mlir::dyn_cast<fir::LoadOp>(unwrap(op)))
    return load.getNontemporal() || load.getAccessGroupsAttr();
  auto store = mlir::cast<fir::StoreOp>(unwrap(op));
  return store.getNontemporal() || store.getAccessGroupsAttr();
}

void firBlockEraseArguments(MlirBlock block, size_t first, size_t count) {
  unwrap(block)->eraseArguments(first, count);
}

bool firAttributeGetBits(MlirAttribute attribute, uint64_t *bits) {
  llvm::APInt value;
  if (auto integer = mlir::dyn_cast<mlir::IntegerAttr>(unwrap(attribute)))
    value = integer.getValue();
  else if (auto real = mlir::dyn_cast<mlir::FloatAttr>(unwrap(attribute)))
    value = real.getValue().bitcastToAPInt();
  else
    return false;
  *bits = value.getLimitedValue();
  return value.getBitWidth() <= 64;
}

MlirAttribute firAttributeGetFromBits(MlirType type, uint64_t bits) {
  llvm::APInt value(unwrap(type).getIntOrFloatBitWidth(), bits,
                    /*isSigned=*/false, /*implicitTrunc=*/true);
  if (auto real = mlir::dyn_cast<mlir::FloatType>(unwrap(type)))
    return wrap(mlir::FloatAttr::get(
        real, llvm::APFloat(real.getFloatSemantics(), value)));
  return wrap(mlir::IntegerAttr::get(unwrap(type), value));
}

void firEmitWarning(MlirLocation location, const char *message) {
  mlir::emitWarning(unwrap(location), message);
}
