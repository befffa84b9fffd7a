#include "FIRDialects.h"

#include "flang/Optimizer/Dialect/CUF/CUFDialect.h"
#include "flang/Optimizer/Dialect/FIRDialect.h"
#include "flang/Optimizer/Dialect/MIF/MIFDialect.h"
#include "flang/Optimizer/HLFIR/HLFIRDialect.h"
#include "flang/Optimizer/OpenACC/Support/RegisterOpenACCExtensions.h"
#include "flang/Optimizer/OpenMP/Support/RegisterOpenMPExtensions.h"
#include "mlir/CAPI/IR.h"
#include "mlir/Dialect/Func/Extensions/InlinerExtension.h"
#include "mlir/Dialect/LLVMIR/Transforms/InlinerInterfaceImpl.h"

void firRegisterDialects(MlirDialectRegistry registry) {
  mlir::DialectRegistry &known = *unwrap(registry);
  known.insert<fir::FIROpsDialect, fir::FIRCodeGenDialect, hlfir::hlfirDialect,
               cuf::CUFDialect, mif::MIFDialect>();
  mlir::func::registerInlinerExtension(known);
  mlir::LLVM::registerInlinerInterface(known);
  fir::acc::registerOpenACCExtensions(known);
  fir::omp::registerOpenMPExtensions(known);
}
