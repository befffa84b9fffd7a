#include "FIRPasses.h"

#include "flang/Optimizer/CodeGen/CodeGen.h"
#include "flang/Optimizer/Transforms/Passes.h"
#include "mlir/CAPI/Pass.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

MlirPass firCreateAlgebraicSimplification(void) {
  mlir::GreedyRewriteConfig config;
  config.setRegionSimplificationLevel(
      mlir::GreedySimplifyRegionLevel::Disabled);
  return wrap(fir::createAlgebraicSimplificationPass(config).release());
}

void firRegisterPreparingPasses(void) {
  fir::registerOptimizeArrayRepacking();
  fir::registerPolymorphicOpConversion();
  fir::registerAssumedRankOpConversion();
  fir::registerLowerRepackArraysPass();
  fir::registerSimplifyFIROperations();
  fir::registerConvertComplexPow();
  fir::registerMIFOpConversion();
  fir::registerBoxedProcedurePass();
  fir::registerAbstractResultOpt();
}
