// Fortran's conventions through the C API. The declarations are those of
// gfortran's and f2c's prototypes, and of flang's own IR.
#include "Check.h"
#include "firabi/Fortran.h"

enum { ROOM = FIRABI_MAX_FORTRAN_ARGUMENTS(3) };

static FirabiTarget *target;
static FirabiTypeContext *context;
static FirabiArgument arguments[ROOM];

static Line declare(const char *name, const FirabiInterface *procedure,
                    FirabiError *error) {
  const FirabiType *types[ROOM];
  FirabiSignature signature;
  if (!firabiLowerInterface(firabiGetFortranConvention(name, NULL), context,
                            procedure, types, arguments, &signature, error))
    return (Line){0};
  FirabiPlan *plan = firabiPlanCreate(target, &signature, NULL, 0, NULL);
  Line line = declarationOf(plan);
  firabiPlanDestroy(plan);
  return line;
}

static void checkDeclaration(const char *name, FirabiInterface procedure,
                             const char *expected) {
  Line line = declare(name, &procedure, NULL);
  CHECK_TEXT(line.text, expected);
}

static void testResults(void) {
  FirabiDummy text = {.type = firabiTypeGetBoxChar(context)};
  FirabiInterface procedure = {.dummies = &text, .numDummies = 1};
  checkDeclaration("gfortran", procedure, "declare void @f(ptr, i64)");
  checkDeclaration("f2c", procedure, "declare i32 @f(ptr, i32)");
  procedure.flags = FIRABI_INTERFACE_ALTERNATE_RETURNS;
  checkDeclaration("flang", procedure, "declare i64 @f(ptr, i64)");
  checkDeclaration("gfortran", procedure, "declare i32 @f(ptr, i64)");
  procedure = (FirabiInterface){.result = text};
  checkDeclaration("flang", procedure, "declare { ptr, i64 } @f(ptr, i64)");
  checkDeclaration("gfortran", procedure, "declare void @f(ptr, i64)");
  procedure.result.type = firabiTypeGetReal(context, 4, NULL);
  checkDeclaration("gfortran-f2c", procedure, "declare double @f()");
  procedure.flags = FIRABI_INTERFACE_ELEMENTAL;
  checkDeclaration("gfortran-f2c", procedure, "declare float @f()");
  procedure.result.type = RECORD(context, procedure.result.type);
  checkDeclaration("flang", procedure, "declare void @f(ptr)");
  checkDeclaration("gfortran", procedure, "declare float @f()");
}

static void testDummies(void) {
  FirabiDummy dummies[] = {
      {firabiTypeGetReal(context, 8, NULL),
       FIRABI_DUMMY_VALUE | FIRABI_DUMMY_OPTIONAL},
      {firabiTypeGetCharacter(context, 1, NULL), FIRABI_DUMMY_VALUE},
      {firabiTypeGetCharacterProcedure(context), 0}};
  FirabiInterface procedure = {.dummies = dummies, .numDummies = 3};
  checkDeclaration("flang", procedure,
                   "declare void @f(ptr, ptr, ptr, i64, i64)");
  checkDeclaration(
      "gfortran", procedure,
      "declare void @f(double, i8 zeroext, ptr, i1 zeroext, i64, i64)");
  CHECK(arguments[3].purpose == FIRABI_PURPOSE_PRESENCE && !arguments[3].dummy);
  CHECK(arguments[5].purpose == FIRABI_PURPOSE_LENGTH &&
        arguments[5].dummy == 2);
  dummies[1].flags = FIRABI_DUMMY_DESCRIBED;
  CHECK_FAILS(declare("gfortran", &procedure, &error).length,
              FIRABI_UNSUPPORTED, "argument 2: it needs a descriptor");
  dummies[0].type = NULL;
  CHECK_FAILS(declare("flang", &procedure, &error).length, FIRABI_INVALID,
              "argument 1: its type is NULL");
  CHECK_FAILS(declare("g77", &procedure, &error).length, FIRABI_INVALID,
              "NULL");
  CHECK_FAILS(firabiGetFortranConvention(NULL, &error), FIRABI_INVALID,
              "unknown");
}

static void checkSymbol(const char *convention, FirabiUnderscores underscores,
                        const char *name, const char *expected) {
  Line line = {0};
  firabiPrintFortranSymbol(firabiGetFortranConvention(convention, NULL),
                           underscores, name, appendToLine, &line);
  CHECK_TEXT(line.text, expected);
}

int main(void) {
  target = firabiTargetCreate("x86_64-linux-gnu", NULL, NULL, NULL);
  context = firabiTypeContextCreate(target, NULL);
  testResults();
  testDummies();
  checkSymbol("gfortran", FIRABI_UNDERSCORES_USUAL, "A_b", "a_b_");
  checkSymbol("gfortran-f2c", FIRABI_UNDERSCORES_USUAL, "a_b", "a_b__");
  checkSymbol("gfortran", FIRABI_UNDERSCORES_SECOND, "ab", "ab_");
  checkSymbol("f2c", FIRABI_UNDERSCORES_NONE, "a_b", "a_b");
  checkSymbol("f2c", FIRABI_UNDERSCORES_USUAL, "", "_BLNK__");
  firabiTypeContextDestroy(context);
  firabiTargetDestroy(target);
  return finish();
}
