// Where temporaries live: never growing a loop's stack, never shared by
// threads.
#ifndef FIRABI_TEMPORARIES_H
#define FIRABI_TEMPORARIES_H

#include "Rewriter.h"

/// Stack memory that is needed only around one operation.
typedef struct Frame {
  MlirBlock home;       ///< Where allocas go; null if they stay where they are.
  MlirValue savedStack; ///< In the latter case.
  unsigned numTemporaries;
} Frame;

/// For use at the builder's position.
Frame rwOpenFrame(const Rewriter *rewriter);
/// Frames with the same home share their temporaries, but for one that is
/// `lasting`: a later fold may read that after the frame is closed.
MlirValue rwTemporary(Rewriter *rewriter, Frame *frame,
                      const LoweredValue *value, bool lasting);
void rwCloseFrame(Rewriter *rewriter, const Frame *frame);

#endif
