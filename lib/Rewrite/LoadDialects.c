// The dialects that flang writes, and that fir-opt reads.
#include "FIRDialects.h"
#include "FIRTypes.h"
#include "firabi/Rewrite.h"

#include "mlir-c/Dialect/Affine.h"
#include "mlir-c/Dialect/Arith.h"
#include "mlir-c/Dialect/Complex.h"
#include "mlir-c/Dialect/ControlFlow.h"
#include "mlir-c/Dialect/DLTI.h"
#include "mlir-c/Dialect/Func.h"
#include "mlir-c/Dialect/GPU.h"
#include "mlir-c/Dialect/Index.h"
#include "mlir-c/Dialect/LLVM.h"
#include "mlir-c/Dialect/Math.h"
#include "mlir-c/Dialect/MemRef.h"
#include "mlir-c/Dialect/NVVM.h"
#include "mlir-c/Dialect/OpenACC.h"
#include "mlir-c/Dialect/OpenMP.h"
#include "mlir-c/Dialect/ROCDL.h"
#include "mlir-c/Dialect/SCF.h"
#include "mlir-c/Dialect/Vector.h"

void firabiLoadDialects(MlirContext context) {
  const MlirDialectHandle upstream[] = {
      mlirGetDialectHandle__affine__(),  mlirGetDialectHandle__arith__(),
      mlirGetDialectHandle__complex__(), mlirGetDialectHandle__cf__(),
      mlirGetDialectHandle__dlti__(),    mlirGetDialectHandle__func__(),
      mlirGetDialectHandle__gpu__(),     mlirGetDialectHandle__index__(),
      mlirGetDialectHandle__llvm__(),    mlirGetDialectHandle__math__(),
      mlirGetDialectHandle__memref__(),  mlirGetDialectHandle__nvvm__(),
      mlirGetDialectHandle__acc__(),     mlirGetDialectHandle__omp__(),
      mlirGetDialectHandle__rocdl__(),   mlirGetDialectHandle__scf__(),
      mlirGetDialectHandle__vector__()};
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  for (size_t i = 0; i < sizeof upstream / sizeof *upstream; ++i)
    mlirDialectHandleInsertDialect(upstream[i], registry);
  firRegisterDialects(registry);
  mlirContextAppendDialectRegistry(context, registry);
  mlirDialectRegistryDestroy(registry);
  mlirDialectHandleLoadDialect(firGetDialectHandle(), context);
}
