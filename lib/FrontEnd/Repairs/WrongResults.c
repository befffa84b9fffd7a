// flang's code for a few intrinsics is wrong for certain kinds or values, on
// every target. Each function here builds the result from intrinsics that are
// right, or returns null where flang's own code is.
#include "BackEndFaults.h"
#include "Editor.h"
#include "FIRTypes.h"
#include "Repairs.h"

#include <string.h>

typedef struct Site {
  Editor *editor;
  const FlangIntrinsic *call;
  MlirValue x, y; ///< Its first two arguments.
} Site;

#define LOWER(site, name, type, ...)                                           \
  (site)->call->lower((site)->call, name, type, (MlirValue[]){__VA_ARGS__},    \
                      COUNT_OF(((MlirValue[]){__VA_ARGS__})))

static const MlirValue none;

static MlirType typeOf(MlirValue value) { return mlirValueGetType(value); }

static unsigned bitsOfType(MlirType type) {
  return mlirTypeIsAFloat(type) ? mlirFloatTypeGetWidth(type)
                                : mlirIntegerTypeGetWidth(type);
}

static MlirValue convert(const Site *site, MlirValue value, MlirType type) {
  return rwConvert(&site->editor->builder, value, type);
}

static MlirValue asBit(const Site *site, MlirValue logical) {
  return convert(site, logical, integerType(&site->editor->builder, 1));
}

static MlirValue choose(const Site *site, MlirValue condition, MlirValue a,
                        MlirValue b) {
  return selectValue(site->editor, asBit(site, condition), a, b);
}

static MlirValue realLike(const Site *site, MlirValue like, double number) {
  Builder *builder = &site->editor->builder;
  MlirAttribute value =
      mlirFloatAttrDoubleGet(builder->context, typeOf(like), number);
  return BUILD(builder, OP_CONSTANT, .results = {typeOf(like)},
               .attributes = {{"value", value}});
}

static MlirValue test(const Site *site, const char *name, MlirValue a,
                      MlirValue b) {
  MlirType bit = integerType(&site->editor->builder, 1);
  return asBit(site, b.ptr ? LOWER(site, name, bit, a, b)
                           : LOWER(site, name, bit, a));
}

/// The runtime lacks these for 16 bits. A REAL(4) holds every such value.
static MlirValue lowerInSingle(const Site *site) {
  const FlangIntrinsic *call = site->call;
  if (!isHalf(typeOf(site->x)))
    return none;
  MlirType single = mlirF32TypeGet(site->editor->builder.context);
  MlirValue arguments[] = {convert(site, site->x, single), site->y};
  if (site->y.ptr && isHalf(typeOf(site->y)))
    arguments[1] = convert(site, site->y, single);
  MlirValue result = call->lower(call, call->name,
                                 isHalf(call->result) ? single : call->result,
                                 arguments, call->numArguments);
  // RRSPACING scales by the digits, of which a REAL(4) has 13 or 16 more.
  if (!strcmp(call->name, "rrspacing"))
    result =
        combine(site->editor, OP_MULF, result,
                realLike(site, result,
                         mlirTypeIsAF16(call->result) ? 0x1p-13 : 0x1p-16));
  return convert(site, result, call->result);
}

/// For a REAL(2), the runtime's is not held to TINY.
static MlirValue lowerSpacing(const Site *site) {
  if (!isHalf(typeOf(site->x)))
    return none;
  MlirValue own = LOWER(site, "spacing", typeOf(site->x), site->x);
  MlirValue tiny =
      realLike(site, own, mlirTypeIsAF16(typeOf(own)) ? 0x1p-14 : 0x1p-126);
  return choose(site, test(site, "ieee_quiet_lt", own, tiny), tiny, own);
}

/// flang would go through binary128, which is wrong on Windows.
static MlirValue lowerAbs(const Site *site) {
  MlirType type = typeOf(site->x);
  if (!mlirTypeIsAFloat(type) || bitsOfType(type) != 80)
    return none;
  return BUILD(&site->editor->builder, OP_ABSF, .results = {type},
               .operands = {site->x});
}

/// X - Y may overflow where X is the lesser.
static MlirValue lowerDim(const Site *site) {
  if (!mlirTypeIsAInteger(site->call->result))
    return none;
  return combine(site->editor, OP_SUBI,
                 LOWER(site, "max", site->call->result, site->x, site->y),
                 site->y);
}

/// flang would convert to the result's kind first, and so round twice.
static MlirValue lowerWhole(const Site *site) {
  MlirValue whole = LOWER(site, site->call->name, typeOf(site->x), site->x);
  return convert(site, whole, site->call->result);
}

/// C has no function that rounds to 128 bits.
static MlirValue lowerNint(const Site *site) {
  if (bitsOfType(site->call->result) <= 64)
    return none;
  return convert(site, LOWER(site, "anint", typeOf(site->x), site->x),
                 site->call->result);
}

/// flang hands C the name with no null byte after it. Its result has 32 bits
/// even under -fdefault-integer-8.
static MlirValue lowerChdir(const Site *site) {
  const FlangIntrinsic *call = site->call;
  Editor *editor = site->editor;
  Builder *builder = &editor->builder;
  MlirType byte = integerType(builder, 8);
  MlirValue length = LOWER(site, "len_trim", editor->word, site->x);
  MlirValue size =
      combine(editor, OP_ADDI, length, constantLike(editor, length, 1));
  MlirValue copy = BUILD(builder, OP_LLVM_ALLOCA, .results = {builder->pointer},
                         .operands = {size},
                         .attributes = {{"elem_type", mlirTypeAttrGet(byte)}});
  BUILD(
      builder, OP_LLVM_MEMCPY,
      .operands = {copy, convert(site, site->x, builder->pointer), length},
      .attributes = {{"isVolatile", mlirBoolAttrGet(builder->context, false)}});
  MlirValue end =
      combine(editor, OP_ADDI, convert(site, copy, editor->word), length);
  BUILD(builder, OP_LLVM_STORE,
        .operands = {rwConstant(builder, byte, 0), addressAt(editor, end, 0)});
  MlirValue status =
      call->lower(call, "chdir", call->result, (MlirValue[]){copy, site->y},
                  call->numArguments);
  return status.ptr ? convert(site, status, call->result) : copy;
}

/// flang extends the code, even to fewer bits than it has.
static MlirValue lowerIchar(const Site *site) {
  if (bitsOfType(site->call->result) >= 32)
    return none;
  MlirType wide = integerType(&site->editor->builder, 32);
  return convert(site, LOWER(site, "ichar", wide, site->x, site->y),
                 site->call->result);
}

/// flang does not extend the sign of these constants past 64 bits.
static MlirValue lowerIsIostat(const Site *site) {
  int status = strcmp(site->call->name, "is_iostat_end") ? -2 : -1;
  return compare(site->editor, EQUAL, site->x,
                 constantLike(site->editor, site->x, status));
}

/// The runtime takes 64 bits of the power. Far fewer overflow every kind.
static MlirValue clampedPower(const Site *site) {
  MlirValue power = site->y;
  if (bitsOfType(typeOf(power)) <= 64)
    return power;
  power = LOWER(site, "max", typeOf(power), power,
                constantLike(site->editor, power, -INT32_MAX));
  return LOWER(site, "min", typeOf(power), power,
               constantLike(site->editor, power, INT32_MAX));
}

static MlirValue lowerScale(const Site *site) {
  return LOWER(site, "scale", site->call->result, site->x, clampedPower(site));
}

static MlirValue lowerSetExponent(const Site *site) {
  Site own = {site->editor, site->call, site->x, clampedPower(site)};
  return isHalf(typeOf(own.x))
             ? lowerInSingle(&own)
             : LOWER(site, "set_exponent", typeOf(own.x), own.x, own.y);
}

/// By flang's numbers: to zero, nearest, up, down and away.
static MlirValue loadMode(const Site *site, MlirValue address) {
  Builder *builder = &site->editor->builder;
  MlirType byte = integerType(builder, 8);
  return BUILD(builder, OP_LOAD, .results = {byte},
               .operands = {convert(site, address, firReferenceTypeGet(byte))});
}

/// `value` may be null.
static bool holdsBrainFloats(MlirValue value) {
  if (!value.ptr)
    return false;
  MlirType type = typeOf(value);
  while (firTypeGetPointee(type).ptr)
    type = firTypeGetPointee(type);
  return mlirTypeIsABF16(
      firTypeIsASequence(type) ? firSequenceTypeGetElement(type) : type);
}

static MlirValue lowerSupportStandard(const Site *site) {
  Builder *builder = &site->editor->builder;
  return holdsBrainFloats(site->x)
             ? convert(site, rwConstant(builder, integerType(builder, 1), 0),
                       site->call->result)
             : none;
}

/// WrongFolds.c says why a REAL(3) has only one mode.
static MlirValue lowerSupportRounding(const Site *site) {
  if (!holdsBrainFloats(site->y))
    return none;
  MlirValue mode = loadMode(site, site->x);
  return convert(
      site,
      compare(site->editor, EQUAL, mode, constantLike(site->editor, mode, 1)),
      site->call->result);
}

/// flang sets the processor's mode for ROUND. None has IEEE_AWAY, and LLVM may
/// move the rounding out from between the two changes of mode. A number that is
/// already whole stays so in any mode.
static MlirValue lowerRoundedByMode(const Site *site) {
  if (!site->y.ptr)
    return none;
  Builder *builder = &site->editor->builder;
  MlirValue mode = loadMode(site, site->y);
  MlirValue x = site->x;
  MlirType type = typeOf(x);
  MlirValue wholes[] = {
      LOWER(site, "aint", type, x), x,
      BUILD(builder, OP_CEIL, .results = {type}, .operands = {x}),
      BUILD(builder, OP_FLOOR, .results = {type}, .operands = {x}),
      LOWER(site, "anint", type, x)};
  for (int i = 0; i < (int)COUNT_OF(wholes); ++i)
    x = choose(
        site,
        compare(site->editor, EQUAL, mode, constantLike(site->editor, mode, i)),
        wholes[i], x);
  MlirValue arguments[] = {x, site->y, site->call->arguments[2]};
  return site->call->lower(site->call, site->call->name, site->call->result,
                           arguments, site->call->numArguments);
}

/// A conversion already rounds in the current mode. flang would then move an
/// odd result to its neighbour.
static MlirValue lowerIeeeReal(const Site *site) {
  MlirType result = site->call->result;
  return mlirTypeEqual(typeOf(site->x), result)
             ? none
             : convert(site, site->x, result);
}

/// A zero whose value the optimiser cannot see.
static MlirValue hiddenZero(const Site *site, MlirType type) {
  Builder *builder = &site->editor->builder;
  MlirValue zero = rwConstant(builder, integerType(builder, 32), 0);
  return convert(site, rwEmptyAsm(builder, ASM_HIDE, zero), type);
}

/// An integer that is ordered as the real is, with one value for both zeros.
static MlirValue rankOf(const Site *site, MlirValue real) {
  Editor *editor = site->editor;
  MlirType type = integerType(&editor->builder, bitsOfType(typeOf(real)));
  MlirValue bits = BUILD(&editor->builder, OP_LLVM_BITCAST, .results = {type},
                         .operands = {real});
  // Or LLVM would turn a test of these bits back into a comparison of reals.
  bits = combine(editor, OP_XORI, bits, hiddenZero(site, type));
  MlirValue zero = constantLike(editor, bits, 0);
  MlirValue one = constantLike(editor, bits, 1);
  MlirValue magnitude = combine(editor, OP_LLVM_LSHR,
                                combine(editor, OP_LLVM_SHL, bits, one), one);
  return choose(site, compare(editor, LESS, bits, zero),
                combine(editor, OP_SUBI, zero, magnitude), magnitude);
}

/// LLVM may compare reals with an instruction that signals at a quiet NaN.
static MlirValue lowerQuietOrder(const Site *site) {
  const char *relation = site->call->name + strlen("ieee_quiet_");
  bool isReversed = relation[0] == 'g';
  MlirValue inOrder =
      compare(site->editor, relation[1] == 't' ? LESS : NOT_GREATER,
              rankOf(site, isReversed ? site->y : site->x),
              rankOf(site, isReversed ? site->x : site->y));
  return choose(site, test(site, "ieee_unordered", site->x, site->y),
                constantLike(site->editor, inOrder, 0), inOrder);
}

/// Turns a quiet NaN into a signalling one, and back.
static MlirValue swapNaN(const Site *site, MlirValue real) {
  Editor *editor = site->editor;
  unsigned width = bitsOfType(typeOf(real));
  int fraction = width == 32 ? 23 : width == 64 ? 52 : 112;
  MlirValue bits = BUILD(&editor->builder, OP_LLVM_BITCAST,
                         .results = {integerType(&editor->builder, width)},
                         .operands = {real});
  MlirValue next = combine(editor, OP_LLVM_SHL, constantLike(editor, bits, 1),
                           constantLike(editor, bits, fraction - 2));
  MlirValue top = combine(editor, OP_ADDI, next, next);
  // By its bits, as a comparison of reals would signal.
  MlirValue infinity =
      combine(editor, OP_LLVM_SHL, constantLike(editor, bits, -1),
              constantLike(editor, bits, fraction + 1));
  MlirValue isNaN =
      compare(editor, BELOW, infinity, combine(editor, OP_ADDI, bits, bits));
  // The next bit keeps it from becoming an infinity.
  bits = combine(editor, OP_LLVM_OR, combine(editor, OP_XORI, bits, top), next);
  return choose(site, isNaN,
                BUILD(&editor->builder, OP_LLVM_BITCAST,
                      .results = {typeOf(real)}, .operands = {bits}),
                real);
}

/// flang knows only the usual encoding. The kinds of 16 bits, which are done in
/// software, have that everywhere.
static bool hasSwappedNaNs(const Site *site, MlirType real) {
  return site->editor->target->spec.toolchain.swapsNaNs && !isHalf(real);
}

/// flang would raise an exception for what it takes to be a signalling NaN.
static MlirValue lowerQuietEquality(const Site *site) {
  if (!hasSwappedNaNs(site, typeOf(site->x)))
    return none;
  bool isNegated = !strcmp(site->call->name, "ieee_quiet_ne");
  MlirValue holds = compare(site->editor, isNegated ? UNEQUAL : EQUAL,
                            rankOf(site, site->x), rankOf(site, site->y));
  return choose(site, test(site, "ieee_unordered", site->x, site->y),
                constantLike(site->editor, holds, isNegated), holds);
}

static MlirValue lowerIeeeValue(const Site *site) {
  MlirType type = site->call->result;
  return hasSwappedNaNs(site, type)
             ? swapNaN(site, LOWER(site, "ieee_value", type, site->x, site->y))
             : none;
}

static MlirValue lowerIeeeClass(const Site *site) {
  return hasSwappedNaNs(site, typeOf(site->x))
             ? LOWER(site, "ieee_class", site->call->result,
                     swapNaN(site, site->x))
             : none;
}

/// The runtime's approximation ends where a REAL(8) would overflow. Out there,
/// the first term of each expansion has all the digits that it offers.
static MlirValue lowerErfcScaled(const Site *site) {
  Editor *editor = site->editor;
  MlirValue x = site->x;
  MlirType type = typeOf(x);
  if (bitsOfType(type) <= 64)
    return lowerInSingle(site);
  MlirValue low = realLike(site, x, -26);
  MlirValue high = realLike(site, x, 1e300);
  MlirValue isLow = test(site, "ieee_quiet_lt", x, low);
  MlirValue isHigh = test(site, "ieee_quiet_gt", x, high);
  // Each is computed where it raises no exception, unless it is the result.
  MlirValue own = choose(site, isLow, x, low);
  MlirValue rising =
      combine(editor, OP_MULF, realLike(site, x, 2),
              LOWER(site, "exp", type, combine(editor, OP_MULF, own, own)));
  MlirValue falling =
      combine(editor, OP_DIVF, realLike(site, x, 0.56418958354775628695),
              choose(site, isHigh, x, high));
  return choose(
      site, isLow, rising,
      choose(site, isHigh, falling, LOWER(site, "erfc_scaled", type, x)));
}

/// OUT_OF_RANGE of a real, which WrongFolds.c sends here (F2023 16.9.157).
static MlirValue lowerOutOfRange(const Site *site) {
  Editor *editor = site->editor;
  MlirValue x = site->x;
  MlirType mold = typeOf(site->y);
  if (!mlirTypeIsAFloat(typeOf(x)))
    return none;
  if (mlirTypeIsAFloat(mold) && bitsOfType(mold) > bitsOfType(typeOf(x)))
    return rwConstant(&editor->builder, integerType(&editor->builder, 1), 0);
  if (mlirTypeIsAFloat(mold))
    return combine(editor, OP_XORI, test(site, "ieee_is_finite", x, none),
                   test(site, "ieee_is_finite", convert(site, x, mold), none));
  MlirValue whole = LOWER(site, "aint", typeOf(x), x);
  if (site->call->arguments[2].ptr)
    whole = choose(site, site->call->arguments[2],
                   LOWER(site, "anint", typeOf(x), x), whole);
  bool isSigned = !mlirIntegerTypeIsUnsigned(mold);
  double limit = 1;
  for (unsigned i = isSigned; i < bitsOfType(mold); ++i)
    limit *= 2;
  MlirValue fits =
      combine(editor, OP_ANDI,
              test(site, "ieee_quiet_ge", whole,
                   realLike(site, x, isSigned ? -limit : 0)),
              test(site, "ieee_quiet_lt", whole, realLike(site, x, limit)));
  // A limit may be infinite in a kind of 16 bits.
  fits = combine(editor, OP_ANDI, fits, test(site, "ieee_is_finite", x, none));
  return compare(editor, EQUAL, fits, constantLike(editor, fits, 0));
}

static MlirValue lowerIntegerOutOfRange(const Site *site) {
  MlirType mold = typeOf(site->y);
  if (!mlirTypeIsAInteger(typeOf(site->x)))
    return none;
  MlirValue converted = convert(site, site->x, mold);
  if (mlirTypeIsAInteger(mold))
    return compare(site->editor, UNEQUAL, site->x,
                   convert(site, converted, typeOf(site->x)));
  MlirValue fits = test(site, "ieee_is_finite", converted, none);
  return compare(site->editor, EQUAL, fits,
                 constantLike(site->editor, fits, 0));
}

static MlirValue lowerIntrinsic(const FlangIntrinsic *call, void *repairer) {
  static const struct {
    const char *name;
    MlirValue (*lower)(const Site *);
  } table[] = {{"abs", lowerAbs},
               {"aint", lowerWhole},
               {"anint", lowerWhole},
               {"bgt", lowerOutOfRange},
               {"chdir", lowerChdir},
               {"dim", lowerDim},
               {"erfc_scaled", lowerErfcScaled},
               {"exponent", lowerInSingle},
               {"fraction", lowerInSingle},
               {"iachar", lowerIchar},
               {"ichar", lowerIchar},
               {"ieee_class", lowerIeeeClass},
               {"ieee_int", lowerRoundedByMode},
               {"ieee_quiet_eq", lowerQuietEquality},
               {"ieee_quiet_ge", lowerQuietOrder},
               {"ieee_quiet_gt", lowerQuietOrder},
               {"ieee_quiet_le", lowerQuietOrder},
               {"ieee_quiet_lt", lowerQuietOrder},
               {"ieee_quiet_ne", lowerQuietEquality},
               {"ieee_real", lowerIeeeReal},
               {"ieee_rint", lowerRoundedByMode},
               {"ieee_support_rounding", lowerSupportRounding},
               {"ieee_support_standard", lowerSupportStandard},
               {"ieee_unordered", lowerIntegerOutOfRange},
               {"ieee_value", lowerIeeeValue},
               {"is_iostat_end", lowerIsIostat},
               {"is_iostat_eor", lowerIsIostat},
               {"mod", lowerInSingle},
               {"modulo", lowerInSingle},
               {"nint", lowerNint},
               {"rrspacing", lowerInSingle},
               {"scale", lowerScale},
               {"set_exponent", lowerSetExponent},
               {"spacing", lowerSpacing}};
  MlirValue result = none;
  for (size_t i = 0; i < COUNT_OF(table); ++i) {
    if (strcmp(call->name, table[i].name) != 0)
      continue;
    Editor editor;
    openEditorAt(&editor, repairer, call->at);
    result = table[i].lower(
        &(Site){&editor, call, call->arguments[0], call->arguments[1]});
    closeEditor(&editor);
  }
  return result;
}

void mendWrongResults(Repairer *repairer) {
  repairer->hooks.lowerIntrinsic = lowerIntrinsic;
}
