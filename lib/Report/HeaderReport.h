// Reports on the functions of a C header, in JSON.
#ifndef FIRABI_HEADERREPORT_H
#define FIRABI_HEADERREPORT_H

#include "Json.h"
#include "ReportJob.h"
#include "Setting.h"

/// NULL after a message. In a comparison, a target that lacks the system
/// headers gets a note, and a report with no functions.
json_t *reportHeader(Setting *setting, const ReportJob *job);

#endif
