// Refuses a signature that makes no sense, before any of it is planned.
#ifndef FIRABI_SIGNATURECHECK_H
#define FIRABI_SIGNATURECHECK_H

#include "TargetSpec.h"

bool abiCheckSignature(const FirabiTarget *target,
                       const FirabiSignature *signature, FirabiError *error);

#endif
