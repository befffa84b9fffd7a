// The repairs. Each is in the file of its comment, and RepairTable.c says when
// it applies.
#ifndef FIRABI_REPAIRS_H
#define FIRABI_REPAIRS_H

#include "Repairer.h"

Repair enableKinds;          ///< Kinds.c
Repair editIntrinsicModules; ///< IntrinsicModules.c
Repair correctHostKinds;     ///< HostKinds.c
Repair refuseForeignModules; ///< ForeignModules.c
Repair denyHalting;          ///< Halting.c
Repair reverseConstants;     ///< BigEndian.c
Repair mergeCommonAliases;   ///< CommonAliases.c
Repair layOutRecords;        ///< RecordOffsets.c
Repair avoidWrongFolds;      ///< WrongFolds.c
Repair mendWrongResults;     ///< WrongResults.c
Repair raiseWideIntegers;    ///< WidePowers.c
Repair widenIndexes;         ///< Indexes.c
Repair answerInquiries;      ///< Inquiries.c

Edit refuseX87Literals;     ///< X87Literals.c
Edit roundToLongLong;       ///< Nint.c
Edit roundThroughLibc;      ///< RoundingMode.c
Edit computeWithLongDouble; ///< X87Functions.c
Edit mendConversions;       ///< Conversions.c
Edit mendWideMaxval;        ///< WideMaxval.c
Edit refuseBrainFloats;     ///< BrainFloats.c
Edit refuseQuadMath;        ///< QuadMath.c
Edit alignEquivalences;     ///< EquivalenceAlignment.c
Edit mendPassedDim;         ///< PassedDim.c
Edit reduceShifts;          ///< Shifts.c
Edit keepUnreadLogicals;    ///< LogicalInput.c
Edit chooseAmongOwnKinds;   ///< RealKindChoice.c
Edit keepRounding;          ///< RoundingMode.c
Edit compareTypesByName;    ///< TypeIdentity.c
Edit narrowRuntimeSizes;    ///< RuntimeSizes.c
Edit setMallocAside;        ///< Allocation.c
Edit replaceTrampolines;    ///< Trampolines.c

/// X87Functions.c. A whole power of a REAL(10) or a COMPLEX(10); else null.
MlirValue raiseX87(Editor *editor, MlirValue base, MlirValue exponent);

Finish checkAllocations;        ///< Allocation.c
Finish narrowOpenMPSizes;       ///< OpenMPSizes.c
Finish separateQuadComparisons; ///< QuadComparisons.c
Finish adaptMain;               ///< MainFunction.c
Finish emulateCommonSymbols;    ///< CommonSymbols.c
Finish dropUnknownPrototypes;   ///< ImplicitInterfaces.c

/// For the two kinds that not every target has, 10 and 16.
bool hasRealKind(const FirabiTarget *target, unsigned kind);

#endif
