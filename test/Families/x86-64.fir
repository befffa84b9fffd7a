// x86-64 System V: a value of up to 16 bytes is one or two eightbytes, each of class INTEGER or
// SSE. The expected types are clang's for the C beside each rule. Each function calls itself, so it
// is both callee and caller.
// RUN: firabi-opt --target=x86_64-linux-gnu %s | %verified | FileCheck %s
// RUN: firabi-opt --target=x86_64-apple-macos %s | %verified | FileCheck %s

#c = #fir.proc_attrs<bind_c>
!one_float = !fir.type<one_float{x:f32}>         // struct one_float { float x; };
!empty = !fir.type<empty>                        // struct empty {};
!one_short = !fir.type<one_short{n:i16}>         // struct one_short { short n; };
!floats3 = !fir.type<floats3{x:f32,y:f32,z:f32}> // struct floats3 { float x, y, z; };
!nested = !fir.type<nested{z:complex<f64>}>      // struct nested { double _Complex z; };
!mixed = !fir.type<mixed{x:f32,n:i32}>           // struct mixed { float x; int n; };
!tagged = !fir.type<tagged{x:f64,n:i32}>         // struct tagged { double x; int n; };
!ints3 = !fir.type<ints3{i:i32,j:i32,k:i32}>     // struct ints3 { int i, j, k; };
!one_double = !fir.type<one_double{x:f64}>       // struct one_double { double x; };
!longs3 = !fir.type<longs3{n:!fir.array<3xi64>}> // struct longs3 { long long n[3]; };
!longs2 = !fir.type<longs2{i:i64,j:i64}>         // struct longs2 { long long i, j; };
!one_int = !fir.type<one_int{n:i32}>             // struct one_int { int n; };
!large = !fir.type<large{n:!fir.array<20xi64>}>  // struct large { long long n[20]; };
!packed = !fir.type<packed<{c:i8,x:f64}>>        // struct [[gnu::packed]] packed { signed char c; double x; };
!one_x87 = !fir.type<one_x87{x:f80}>             // struct one_x87 { long double x; };

// A record of one field travels as that field, and an empty one not at all.
//   struct one_float one_field(struct one_float, struct empty, struct one_short);
// CHECK-LABEL: func @one_field(%arg0: f32, %arg1: i16) -> f32 attributes
// CHECK: call @one_field({{.*}} : (f32, i16) -> f32
func.func @one_field(%a: !one_float, %b: !empty, %c: !one_short) -> !one_float attributes {fir.proc_attrs = #c} {
  %r = fir.call @one_field(%a, %b, %c) proc_attrs<bind_c> : (!one_float, !empty, !one_short) -> !one_float
  return %r : !one_float
}

// An eightbyte of reals is SSE, however they nest. Two floats share it as a vector.
//   struct floats3 reals(struct floats3, struct nested);
// CHECK-LABEL: func @reals(%arg0: vector<2xf32>, %arg1: f32, %arg2: f64,
// CHECK-SAME: %arg3: f64) -> !llvm.struct<(vector<2xf32>, f32)> attributes
// CHECK: call @reals({{.*}} : (vector<2xf32>, f32, f64, f64) -> !llvm.struct<(vector<2xf32>, f32)>
func.func @reals(%a: !floats3, %b: !nested) -> !floats3 attributes {fir.proc_attrs = #c} {
  %r = fir.call @reals(%a, %b) proc_attrs<bind_c> : (!floats3, !nested) -> !floats3
  return %r : !floats3
}

// An integer anywhere in an eightbyte makes it INTEGER. Each eightbyte has its own class.
//   struct mixed mixed(struct mixed, struct tagged);
// CHECK-LABEL: func @mixed(%arg0: i64, %arg1: f64, %arg2: i32) -> i64 attributes
// CHECK: call @mixed({{.*}} : (i64, f64, i32) -> i64
func.func @mixed(%a: !mixed, %b: !tagged) -> !mixed attributes {fir.proc_attrs = #c} {
  %r = fir.call @mixed(%a, %b) proc_attrs<bind_c> : (!mixed, !tagged) -> !mixed
  return %r : !mixed
}

// A short last eightbyte is an integer of just its size, so no byte past the record is touched.
//   void short_last(struct ints3, struct ints3 *);
// CHECK-LABEL: func @short_last(%arg0: i64, %arg1: i32, %arg2: !fir.ref<{{[^ ]+}}>) attributes
// CHECK-DAG: llvm.load {{.*}} -> i32
// CHECK-DAG: llvm.store {{.*}} : i32,
// CHECK: call @short_last({{.*}} : (i64, i32, !fir.ref<{{[^ ]+}}>) -> ()
func.func @short_last(%a: !ints3, %p: !fir.ref<!ints3>) attributes {fir.proc_attrs = #c} {
  %v = fir.load %p : !fir.ref<!ints3>
  fir.store %a to %p : !fir.ref<!ints3>
  fir.call @short_last(%v, %p) proc_attrs<bind_c> : (!ints3, !fir.ref<!ints3>) -> ()
  return
}

// A complex is a record of two reals.
//   double _Complex complex(double _Complex, float _Complex);
// CHECK-LABEL: func @complex(%arg0: f64, %arg1: f64, %arg2: vector<2xf32>) -> !llvm.struct<(f64, f64)> attributes
// CHECK: call @complex({{.*}} : (f64, f64, vector<2xf32>) -> !llvm.struct<(f64, f64)>
func.func @complex(%a: complex<f64>, %b: complex<f32>) -> complex<f64> attributes {fir.proc_attrs = #c} {
  %r = fir.call @complex(%a, %b) proc_attrs<bind_c> : (complex<f64>, complex<f32>) -> complex<f64>
  return %r : complex<f64>
}

// If one eightbyte finds no SSE register, the whole value goes on the stack. A later one may still
// fit.
//   void no_sse(double _Complex, double _Complex, double _Complex, double, double _Complex,
//       struct one_double);
// CHECK-LABEL: func @no_sse(%arg0: f64, %arg1: f64, %arg2: f64, %arg3: f64, %arg4: f64, %arg5: f64, %arg6: f64,
// CHECK-SAME: %arg7: !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.byval = !llvm.struct<(f64, f64)>},
// CHECK-SAME: %arg8: f64) attributes
// CHECK: call @no_sse({{.*}} : (f64, f64, f64, f64, f64, f64, f64,
// CHECK-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.byval = !llvm.struct<(f64, f64)>}, f64) -> ()
func.func @no_sse(%a: complex<f64>, %b: complex<f64>, %c: complex<f64>, %d: f64, %e: complex<f64>,
    %f: !one_double) attributes {fir.proc_attrs = #c} {
  fir.call @no_sse(%a, %b, %c, %d, %e, %f) proc_attrs<bind_c>
    : (complex<f64>, complex<f64>, complex<f64>, f64, complex<f64>, !one_double) -> ()
  return
}

// The same holds for the six GPRs, of which the address of a result takes one.
//   struct longs3 no_gpr(struct longs2, struct longs2, struct longs2, struct one_int);
// CHECK-LABEL: func @no_gpr(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<3 x i64>)>},
// CHECK-SAME: %arg1: i64, %arg2: i64, %arg3: i64, %arg4: i64,
// CHECK-SAME: %arg5: !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.byval = !llvm.struct<(i64, i64)>},
// CHECK-SAME: %arg6: i32) attributes
// CHECK: call @no_gpr({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<3 x i64>)>},
// CHECK-SAME: {{^}} i64, i64, i64, i64,
// CHECK-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.byval = !llvm.struct<(i64, i64)>}, i32) -> ()
func.func @no_gpr(%a: !longs2, %b: !longs2, %c: !longs2, %d: !one_int) -> !longs3 attributes {fir.proc_attrs = #c} {
  %r = fir.call @no_gpr(%a, %b, %c, %d) proc_attrs<bind_c> : (!longs2, !longs2, !longs2, !one_int) -> !longs3
  return %r : !longs3
}

// Over 16 bytes is class MEMORY: a result is sret, and an argument byval, which LLVM copies.
//   struct large memory(struct large, struct large *);
// CHECK-LABEL: func @memory(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<20 x i64>)>},
// CHECK-SAME: %arg1: !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.byval = !llvm.struct<(array<20 x i64>)>},
// CHECK-SAME: %arg2: !fir.ref<{{[^ ]+}}>) attributes
// CHECK-NOT: llvm.intr.memcpy
// CHECK: call @memory({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<20 x i64>)>},
// CHECK-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.byval = !llvm.struct<(array<20 x i64>)>},
// CHECK-SAME: {{^}} !fir.ref<{{[^ ]+}}>) -> ()
// CHECK: llvm.intr.memcpy{{.*}}, %c160_
func.func @memory(%a: !large, %p: !fir.ref<!large>) -> !large attributes {fir.proc_attrs = #c} {
  %v = fir.load %p : !fir.ref<!large>
  %r = fir.call @memory(%v, %p) proc_attrs<bind_c> : (!large, !fir.ref<!large>) -> !large
  fir.store %r to %p : !fir.ref<!large>
  return %a : !large
}

// An unaligned field also makes a record MEMORY.
//   void unaligned(struct packed);
// CHECK-LABEL: func @unaligned(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.byval = !llvm.struct<packed (i8, f64)>}) attributes
// CHECK: call @unaligned({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.byval = !llvm.struct<packed (i8, f64)>}) -> ()
func.func @unaligned(%a: !packed) attributes {fir.proc_attrs = #c} {
  fir.call @unaligned(%a) proc_attrs<bind_c> : (!packed) -> ()
  return
}

// An 80-bit real in a record or a complex is passed in memory, but returned on the x87 stack.
//   long double _Complex x87(long double _Complex, struct one_x87);
// CHECK-LABEL: func @x87(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 16 : i32, llvm.byval = !llvm.struct<(f80, f80)>},
// CHECK-SAME: %arg1: !fir.ref<{{[^ ]+}}> {llvm.align = 16 : i32, llvm.byval = !llvm.struct<(f80)>}) -> !llvm.struct<(f80, f80)> attributes
// CHECK: call @x87({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 16 : i32, llvm.byval = !llvm.struct<(f80, f80)>},
// CHECK-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 16 : i32, llvm.byval = !llvm.struct<(f80)>}) -> !llvm.struct<(f80, f80)>
func.func @x87(%a: complex<f80>, %b: !one_x87) -> complex<f80> attributes {fir.proc_attrs = #c} {
  %r = fir.call @x87(%a, %b) proc_attrs<bind_c> : (complex<f80>, !one_x87) -> complex<f80>
  return %r : complex<f80>
}

// A character is sign-extended.
//   char character(char);
// CHECK-LABEL: func @character(%arg0: i8 {llvm.signext}) -> (i8 {llvm.signext}) attributes
// CHECK: call @character({{.*}} : (i8 {llvm.signext}) -> (i8 {llvm.signext})
func.func @character(%a: !fir.char<1>) -> !fir.char<1> attributes {fir.proc_attrs = #c} {
  %r = fir.call @character(%a) proc_attrs<bind_c> : (!fir.char<1>) -> !fir.char<1>
  return %r : !fir.char<1>
}

// A string's length follows all other arguments, as wide as a pointer.
//   void string(char *, double, ptrdiff_t);
// CHECK-LABEL: func @string(%arg0: !fir.ref<{{[^ ]+}}>, %arg1: f64, %arg2: i64) {
// CHECK: call @string({{.*}} : (!fir.ref<{{[^ ]+}}>, f64, i64) -> ()
func.func @string(%a: !fir.boxchar<1>, %b: f64) {
  fir.call @string(%a, %b) : (!fir.boxchar<1>, f64) -> ()
  return
}
