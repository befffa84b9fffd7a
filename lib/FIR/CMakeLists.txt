firabi_add_wrappers(firabi_fir_objects
  Dialects.cpp Operations.cpp Targets.cpp Types.cpp)
# Only the tools run flang's own passes.
firabi_add_wrappers(firabi_fir_passes Passes.cpp)
