// Lays a record out, one field after another, as the target's C compiler does.
#ifndef FIRABI_CRECORDLAYOUT_H
#define FIRABI_CRECORDLAYOUT_H

#include "TargetTypes.h"

/// The alignment that typedefs give a field's type, which may be lower than the
/// type's own. Each is 0 where no typedef has a say.
typedef struct TypedefAlignment {
  unsigned whole;
  unsigned element; ///< Of an array, without the typedefs of the whole.
} TypedefAlignment;

/// A record in the making. Positions are in bits, and alignments in bytes.
typedef struct RecordLayout {
  const Layout *target;
  RecordRules rules;
  bool isUnion, isPacked;
  unsigned pack; ///< No field is aligned to more; 0 for no limit.
  uint64_t end;  ///< Of the bytes that fields have taken.
  /// The run of bit-fields at the end: the bits that are left before `end`, and
  /// under Microsoft's rules the size of their type.
  unsigned bitsLeft, unitSize;
  unsigned alignment, requiredAlignment;
  TypedefAlignment typedefs; ///< Of the field that is being laid out.
  bool hasField, leadsWithDouble;
} RecordLayout;

RecordLayout abiBeginLayout(const Layout *target, const FirabiRecord *record);

/// Returns the field's offset in bits.
uint64_t abiLayOutField(RecordLayout *layout, const FirabiField *field,
                        TypedefAlignment typedefs);

/// Gives `type` its size and its alignments. `alignment` is its attribute's.
void abiFinishLayout(const RecordLayout *layout, unsigned alignment,
                     FirabiType *type);

#endif
