// The front end's headers take over a minute to compile, so this folder is
// compiled as one file. CMake's own unity file would lie in the build folder,
// where ccache could not share it between builds.

#include "ByteOrder.cpp"
#include "Calls.cpp"
#include "Directives.cpp"
#include "Driver.cpp"
#include "Entities.cpp"
#include "Equivalences.cpp"
#include "Instance.cpp"
#include "Interfaces.cpp"
#include "Intrinsics.cpp"
#include "Job.cpp"
#include "MakeFIR.cpp"
#include "MakeLLVM.cpp"
#include "Offsets.cpp"
#include "Reader.cpp"
#include "TargetRewrite.cpp"
