// flang converts the unknown extent of `a(*)` to a 64-bit -1 even where an
// index has 32 bits. An ordinary constant has the index's width.
#include "Editor.h"
#include "Repairs.h"

void replaceAssumedSizeExtents(Editor *editor) {
  Operations extents = findOperations(editor, "fir.assumed_size_extent");
  for (size_t i = 0; i < extents.count; ++i) {
    MlirOperation extent = extents.items[i];
    insertBefore(&editor->builder, extent);
    replaceResult(extent, constantLike(editor, resultOf(extent), -1));
  }
}
