// Calls Fortran subroutines with the bytes in the file "input", and adds their
// results to the file "output". So no value passes through Fortran's own I/O or
// TRANSFER on its way.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DUMMIES = 6, MAX_SIZE = 4096 };

/// It calls a subroutine with as many of these as that takes.
typedef void Site(char dummies[MAX_DUMMIES][MAX_SIZE]);
extern Site *const sites[];

/// In the input, the bytes of every dummy but the first follow it, for each
/// case. The first dummy is the result, which starts as zeros.
typedef struct Header {
  unsigned short numCases, sizes[MAX_DUMMIES];
} Header;

/// The sites before `first` are passed over: a run ended at the last of them.
void callSites(int first) {
  static _Alignas(32) char dummies[MAX_DUMMIES][MAX_SIZE];
  FILE *input = fopen("input", "rb");
  FILE *output = fopen("output", "wb");
  if (!input || !output)
    exit(1);
  Header header;
  for (int site = 0; fread(&header, sizeof header, 1, input); ++site) {
    for (unsigned i = 0; i < header.numCases; ++i) {
      memset(dummies[0], 0, header.sizes[0]);
      for (unsigned j = 1; j < MAX_DUMMIES; ++j)
        if (fread(dummies[j], 1, header.sizes[j], input) != header.sizes[j])
          exit(1);
      if (site < first)
        continue;
      sites[site](dummies);
      fwrite(dummies[0], 1, header.sizes[0], output);
    }
    fflush(output);
  }
  fclose(input);
  fclose(output);
}
