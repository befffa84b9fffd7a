firabi_add_wrappers(firabi_fir_objects
  FIRDialects.cpp FIRNames.cpp FIROperations.cpp FIRTargets.cpp FIRTypes.cpp)
# Only the tools run flang's own passes.
firabi_add_wrappers(firabi_fir_passes FIRPasses.cpp)
