#include "FIRTargets.h"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "mlir/Target/LLVMIR/Import.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/Support/Error.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/TargetParser/X86TargetParser.h"

static MlirAttribute string(mlir::MLIRContext *context, llvm::StringRef text) {
  return wrap(mlir::Attribute(mlir::StringAttr::get(context, text)));
}

MlirAttribute firGetHostTriple(MlirContext context) {
  return string(unwrap(context), llvm::sys::getDefaultTargetTriple());
}

MlirAttribute firNormalizeTriple(MlirContext context, MlirStringRef triple) {
  return string(unwrap(context), llvm::Triple::normalize(unwrap(triple)));
}

MlirAttribute firGetX86CPUFeatures(MlirContext context, MlirStringRef cpu) {
  llvm::SmallVector<llvm::StringRef> features;
  if (llvm::X86::parseArchX86(unwrap(cpu)) != llvm::X86::CK_None)
    llvm::X86::getFeaturesForCPU(unwrap(cpu), features, /*NeedPlus=*/true);
  return string(unwrap(context), llvm::join(features, ","));
}

MlirAttribute firTargetFeaturesGet(MlirContext context,
                                   MlirStringRef features) {
  auto silently = [] { return mlir::InFlightDiagnostic(); };
  return wrap(mlir::LLVM::TargetFeaturesAttr::getChecked(
      silently, unwrap(context), unwrap(features)));
}

MlirAttribute firTargetFeaturesGetString(MlirAttribute features) {
  auto list = mlir::dyn_cast_if_present<mlir::LLVM::TargetFeaturesAttr>(
      unwrap(features));
  return list ? string(list.getContext(), list.getFeaturesString())
              : MlirAttribute{};
}

MlirAttribute firDataLayoutSpecGet(MlirContext context, MlirStringRef layout) {
  auto parsed =
      llvm::expectedToOptional(llvm::DataLayout::parse(unwrap(layout)));
  return parsed ? wrap(mlir::translateDataLayout(*parsed, unwrap(context)))
                : MlirAttribute{};
}

MlirAttribute firDataLayoutSpecLookup(MlirAttribute spec, MlirAttribute key) {
  auto entries = mlir::dyn_cast<mlir::DataLayoutSpecInterface>(unwrap(spec));
  auto type = mlir::dyn_cast<mlir::TypeAttr>(unwrap(key));
  mlir::DataLayoutEntryKey wanted =
      type ? mlir::DataLayoutEntryKey(type.getValue())
           : mlir::cast<mlir::StringAttr>(unwrap(key));
  if (entries)
    for (mlir::DataLayoutEntryInterface entry : entries.getEntries())
      if (entry.getKey() == wanted)
        return wrap(entry.getValue());
  return {};
}

MlirAttribute firModuleFlagsLookup(MlirOperation op, MlirStringRef key) {
  for (auto flag : unwrap(op)
                       ->getAttrOfType<mlir::ArrayAttr>("flags")
                       .getAsRange<mlir::LLVM::ModuleFlagAttr>())
    if (flag.getKey() == unwrap(key))
      return wrap(flag.getValue());
  return {};
}
