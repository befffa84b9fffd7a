#include "Link.h"

bool editLink(const char *triple, FlangCommand *link, void *given) {
  (void)triple, (void)link, (void)given;
  return true;
}
