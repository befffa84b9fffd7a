// Turns verdicts on one binding into findings.
#ifndef FIRABI_INQUIRY_H
#define FIRABI_INQUIRY_H

#include "Bindings.h"
#include "CNames.h"
#include "Findings.h"

typedef struct Inquiry {
  const Matcher *matcher;
  const Binding *binding;
  Findings *findings;
  Headers *headers;
  const CName *other; ///< For the note; may be NULL.
} Inquiry;

/// Its text is the binding's name, `subject` and the verdict's text.
Finding findingFor(const Inquiry *inquiry, const char *subject,
                   Verdict verdict);
void fileFinding(const Inquiry *inquiry, const Finding *finding);

/// Files a verdict that is no agreement, and those that follow it. `argument`
/// may be NULL.
void report(const Inquiry *inquiry, const char *subject,
            const Declaration *argument, Verdict verdict);
void reportOnName(const Inquiry *inquiry, Verdict verdict);

/// The type that C gives to the inquiry's other name.
const SourceType *importOther(const Inquiry *inquiry);

#endif
