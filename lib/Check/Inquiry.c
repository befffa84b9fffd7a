#include "Inquiry.h"

Finding findingFor(const Inquiry *inquiry, const char *subject,
                   Verdict verdict) {
  const Declaration *own = &inquiry->binding->declaration;
  const char *name = *own->name ? own->name : "//";
  verdict.text = formatIn(inquiry->matcher->task, "%s: %s %s", name, subject,
                          verdict.text);
  Finding finding = {verdict, name, inquiry->binding->symbol,
                     .place = own->place};
  if (inquiry->other) {
    finding.notePlace = placeInHeader(inquiry->other->declared.place);
    finding.note = spellDeclaration(inquiry->headers, inquiry->other);
  }
  return finding;
}

void fileFinding(const Inquiry *inquiry, const Finding *finding) {
  addFinding(inquiry->findings, finding,
             firabiTargetGetTriple(inquiry->matcher->target));
}

void report(const Inquiry *inquiry, const char *subject,
            const Declaration *argument, Verdict verdict) {
  for (const Verdict *each = &verdict; each && each->severity;
       each = each->next) {
    Finding finding = findingFor(inquiry, subject, *each);
    if (argument)
      finding.argument = argument->number;
    if (argument && argument->place.file)
      finding.place = argument->place;
    fileFinding(inquiry, &finding);
  }
}

void reportOnName(const Inquiry *inquiry, Verdict verdict) {
  report(inquiry,
         formatIn(inquiry->matcher->task, "the C name '%s'",
                  inquiry->binding->symbol),
         NULL, verdict);
}

const SourceType *importOther(const Inquiry *inquiry) {
  return importCDeclaration(&inquiry->headers->importer,
                            &inquiry->other->declared)
      .type;
}
