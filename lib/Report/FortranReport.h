// Reports on the procedures of Fortran source or FIR, in JSON.
#ifndef FIRABI_FORTRANREPORT_H
#define FIRABI_FORTRANREPORT_H

#include "Input.h"
#include "Json.h"
#include "ReportJob.h"
#include "Setting.h"

json_t *reportProcedures(Setting *setting, const ReportJob *job,
                         const Input *input);

#endif
