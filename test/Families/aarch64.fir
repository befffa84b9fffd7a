// AAPCS64, with Apple's and Microsoft's variants. The expected types are clang's for the C beside
// each rule. Each function calls itself, so it is both callee and caller.
// RUN: firabi-opt --target=aarch64-linux-gnu %s | %verified | FileCheck %s --check-prefixes=CHECK,LINUX,NOEXT
// RUN: firabi-opt --target=arm64-apple-macos %s | %verified | FileCheck %s --check-prefixes=CHECK,APPLE,OTHER
// RUN: firabi-opt --target=aarch64-pc-windows-msvc %s | %verified | FileCheck %s --check-prefixes=CHECK,OTHER,NOEXT

#c = #fir.proc_attrs<bind_c>
!one_float = !fir.type<one_float{x:f32}>                  // struct one_float { float x; };
!one_short = !fir.type<one_short{n:i16}>                  // struct one_short { short n; };
!doubles4 = !fir.type<doubles4{x:!fir.array<4xf64>}>      // struct doubles4 { double x[4]; };
!nested = !fir.type<nested{z:complex<f64>}>               // struct nested { double _Complex z; };
!floats5 = !fir.type<floats5{x:!fir.array<5xf32>}>        // struct floats5 { float x[5]; };
!reals = !fir.type<reals{x:f32,y:f64}>                    // struct reals { float x; double y; };
!mixed = !fir.type<mixed{x:f32,n:i32}>                    // struct mixed { float x; int n; };
!tagged = !fir.type<tagged{x:f64,n:i32}>                  // struct tagged { double x; int n; };
!chars3 = !fir.type<chars3{s:!fir.array<3x!fir.char<1>>}> // struct chars3 { char s[3]; };
!ints3 = !fir.type<ints3{i:i32,j:i32,k:i32}>              // struct ints3 { int i, j, k; };
!one_wide = !fir.type<one_wide{n:i128}>                   // struct one_wide { __int128 n; };
!doubles3 = !fir.type<doubles3{x:!fir.array<3xf64>}>      // struct doubles3 { double x[3]; };
!doubles2 = !fir.type<doubles2{x:f64,y:f64}>              // struct doubles2 { double x, y; };
!large = !fir.type<large{n:!fir.array<20xi64>}>           // struct large { long long n[20]; };

// One real is a homogeneous aggregate of one member. Linux gives those an alignment on the stack.
//   struct one_float one_field(struct one_float, struct one_short);
// LINUX-LABEL: func @one_field(%arg0: !llvm.array<1 x f32> {llvm.alignstack = 8 : i64},
// LINUX-SAME: %arg1: i64) -> !llvm.struct<(f32)> attributes
// LINUX: call @one_field({{.*}} : (!llvm.array<1 x f32> {llvm.alignstack = 8 : i64}, i64) -> !llvm.struct<(f32)>
// OTHER-LABEL: func @one_field(%arg0: !llvm.array<1 x f32>, %arg1: i64) -> !llvm.struct<(f32)> attributes
// OTHER: call @one_field({{.*}} : (!llvm.array<1 x f32>, i64) -> !llvm.struct<(f32)>
func.func @one_field(%a: !one_float, %b: !one_short) -> !one_float attributes {fir.proc_attrs = #c} {
  %r = fir.call @one_field(%a, %b) proc_attrs<bind_c> : (!one_float, !one_short) -> !one_float
  return %r : !one_float
}

// Up to four reals of one type, however they nest, take a vector register each, even past 16 bytes.
//   struct doubles4 homogeneous(struct doubles4, struct nested);
// LINUX-LABEL: func @homogeneous(%arg0: !llvm.array<4 x f64> {llvm.alignstack = 8 : i64},
// LINUX-SAME: %arg1: !llvm.array<2 x f64> {llvm.alignstack = 8 : i64}) -> !llvm.struct<(array<4 x f64>)> attributes
// LINUX: call @homogeneous({{.*}} : (!llvm.array<4 x f64> {llvm.alignstack = 8 : i64},
// LINUX-SAME: {{^}} !llvm.array<2 x f64> {llvm.alignstack = 8 : i64}) -> !llvm.struct<(array<4 x f64>)>
// OTHER-LABEL: func @homogeneous(%arg0: !llvm.array<4 x f64>,
// OTHER-SAME: %arg1: !llvm.array<2 x f64>) -> !llvm.struct<(array<4 x f64>)> attributes
// OTHER: call @homogeneous({{.*}} : (!llvm.array<4 x f64>, !llvm.array<2 x f64>) -> !llvm.struct<(array<4 x f64>)>
func.func @homogeneous(%a: !doubles4, %b: !nested) -> !doubles4 attributes {fir.proc_attrs = #c} {
  %r = fir.call @homogeneous(%a, %b) proc_attrs<bind_c> : (!doubles4, !nested) -> !doubles4
  return %r : !doubles4
}

// Five reals, or reals of two types, are not homogeneous.
//   void not_homogeneous(struct floats5, struct reals);
// CHECK-LABEL: func @not_homogeneous(%arg0: !fir.ref<{{[^ ]+}}>, %arg1: !llvm.array<2 x i64>) attributes
// CHECK: call @not_homogeneous({{.*}} : (!fir.ref<{{[^ ]+}}>, !llvm.array<2 x i64>) -> ()
func.func @not_homogeneous(%a: !floats5, %b: !reals) attributes {fir.proc_attrs = #c} {
  fir.call @not_homogeneous(%a, %b) proc_attrs<bind_c> : (!floats5, !reals) -> ()
  return
}

// Any other record of up to 16 bytes is one or two 8-byte integers.
//   struct mixed mixed(struct mixed, struct tagged);
// CHECK-LABEL: func @mixed(%arg0: i64, %arg1: !llvm.array<2 x i64>) -> i64 attributes
// CHECK: call @mixed({{.*}} : (i64, !llvm.array<2 x i64>) -> i64
func.func @mixed(%a: !mixed, %b: !tagged) -> !mixed attributes {fir.proc_attrs = #c} {
  %r = fir.call @mixed(%a, %b) proc_attrs<bind_c> : (!mixed, !tagged) -> !mixed
  return %r : !mixed
}

// A small argument is rounded up to 8 bytes; a result keeps its size.
//   struct chars3 rounded(struct chars3);
// CHECK-LABEL: func @rounded(%arg0: i64) -> i24 attributes
// CHECK: call @rounded({{.*}} : (i64) -> i24
func.func @rounded(%a: !chars3) -> !chars3 attributes {fir.proc_attrs = #c} {
  %r = fir.call @rounded(%a) proc_attrs<bind_c> : (!chars3) -> !chars3
  return %r : !chars3
}

// No byte past the record is touched for a short last word.
//   void short_last(struct ints3, struct ints3 *);
// CHECK-LABEL: func @short_last(%arg0: !llvm.array<2 x i64>, %arg1: !fir.ref<{{[^ ]+}}>) attributes
// CHECK-DAG: llvm.load {{.*}} -> i32
// CHECK-DAG: llvm.store {{.*}} : i32,
// CHECK: call @short_last({{.*}} : (!llvm.array<2 x i64>, !fir.ref<{{[^ ]+}}>) -> ()
func.func @short_last(%a: !ints3, %p: !fir.ref<!ints3>) attributes {fir.proc_attrs = #c} {
  %v = fir.load %p : !fir.ref<!ints3>
  fir.store %a to %p : !fir.ref<!ints3>
  fir.call @short_last(%v, %p) proc_attrs<bind_c> : (!ints3, !fir.ref<!ints3>) -> ()
  return
}

// A record aligned to 16 is an i128, which LLVM starts in an even register.
//   void even_pair(int, struct one_wide);
// CHECK-LABEL: func @even_pair(%arg0: i32, %arg1: i128) attributes
// CHECK: call @even_pair({{.*}} : (i32, i128) -> ()
func.func @even_pair(%a: i32, %b: !one_wide) attributes {fir.proc_attrs = #c} {
  fir.call @even_pair(%a, %b) proc_attrs<bind_c> : (i32, !one_wide) -> ()
  return
}

// An aggregate stays one array when registers run out, so that LLVM moves all of it to the stack.
//   void no_registers(struct doubles4, struct doubles3, struct doubles2);
// LINUX-LABEL: func @no_registers(%arg0: !llvm.array<4 x f64> {llvm.alignstack = 8 : i64},
// LINUX-SAME: %arg1: !llvm.array<3 x f64> {llvm.alignstack = 8 : i64},
// LINUX-SAME: %arg2: !llvm.array<2 x f64> {llvm.alignstack = 8 : i64}) attributes
// LINUX: call @no_registers({{.*}} : (!llvm.array<4 x f64> {llvm.alignstack = 8 : i64},
// LINUX-SAME: {{^}} !llvm.array<3 x f64> {llvm.alignstack = 8 : i64},
// LINUX-SAME: {{^}} !llvm.array<2 x f64> {llvm.alignstack = 8 : i64}) -> ()
// OTHER-LABEL: func @no_registers(%arg0: !llvm.array<4 x f64>, %arg1: !llvm.array<3 x f64>,
// OTHER-SAME: %arg2: !llvm.array<2 x f64>) attributes
// OTHER: call @no_registers({{.*}} : (!llvm.array<4 x f64>, !llvm.array<3 x f64>, !llvm.array<2 x f64>) -> ()
func.func @no_registers(%a: !doubles4, %b: !doubles3, %c: !doubles2) attributes {fir.proc_attrs = #c} {
  fir.call @no_registers(%a, %b, %c) proc_attrs<bind_c> : (!doubles4, !doubles3, !doubles2) -> ()
  return
}

// Over 16 bytes, a result is sret and an argument is a pointer to a copy.
//   struct large memory(struct large, struct large *);
// CHECK-LABEL: func @memory(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<20 x i64>)>},
// CHECK-SAME: %arg1: !fir.ref<{{[^ ]+}}>, %arg2: !fir.ref<{{[^ ]+}}>) attributes
// CHECK: llvm.intr.memcpy{{.*}}, %c160_
// CHECK: call @memory({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<20 x i64>)>},
// CHECK-SAME: {{^}} !fir.ref<{{[^ ]+}}>, !fir.ref<{{[^ ]+}}>) -> ()
// CHECK: llvm.intr.memcpy{{.*}}, %c160_
func.func @memory(%a: !large, %p: !fir.ref<!large>) -> !large attributes {fir.proc_attrs = #c} {
  %v = fir.load %p : !fir.ref<!large>
  %r = fir.call @memory(%v, %p) proc_attrs<bind_c> : (!large, !fir.ref<!large>) -> !large
  fir.store %r to %p : !fir.ref<!large>
  return %a : !large
}

// A complex is a homogeneous aggregate of two.
//   double _Complex complex(double _Complex, float _Complex);
// LINUX-LABEL: func @complex(%arg0: !llvm.array<2 x f64> {llvm.alignstack = 8 : i64},
// LINUX-SAME: %arg1: !llvm.array<2 x f32> {llvm.alignstack = 8 : i64}) -> !llvm.struct<(f64, f64)> attributes
// LINUX: call @complex({{.*}} : (!llvm.array<2 x f64> {llvm.alignstack = 8 : i64},
// LINUX-SAME: {{^}} !llvm.array<2 x f32> {llvm.alignstack = 8 : i64}) -> !llvm.struct<(f64, f64)>
// OTHER-LABEL: func @complex(%arg0: !llvm.array<2 x f64>,
// OTHER-SAME: %arg1: !llvm.array<2 x f32>) -> !llvm.struct<(f64, f64)> attributes
// OTHER: call @complex({{.*}} : (!llvm.array<2 x f64>, !llvm.array<2 x f32>) -> !llvm.struct<(f64, f64)>
func.func @complex(%a: complex<f64>, %b: complex<f32>) -> complex<f64> attributes {fir.proc_attrs = #c} {
  %r = fir.call @complex(%a, %b) proc_attrs<bind_c> : (complex<f64>, complex<f32>) -> complex<f64>
  return %r : complex<f64>
}

// Only Apple extends a character.
//   char character(char);
// NOEXT-LABEL: func @character(%arg0: i8) -> i8 attributes
// NOEXT: call @character({{.*}} : (i8) -> i8
// APPLE-LABEL: func @character(%arg0: i8 {llvm.signext}) -> (i8 {llvm.signext}) attributes
// APPLE: call @character({{.*}} : (i8 {llvm.signext}) -> (i8 {llvm.signext})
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
