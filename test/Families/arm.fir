// AAPCS32, with reals in VFP registers (HARD) or in core registers (SOFT). The expected types are
// clang's for the C beside each rule. Each function calls itself, so it is both callee and caller.
// RUN: firabi-opt --target=armv7-linux-gnueabihf %s | %verified | FileCheck %s --check-prefixes=CHECK,HARD
// RUN: firabi-opt --target=armv7-linux-gnueabi %s | %verified | FileCheck %s --check-prefixes=CHECK,SOFT

#c = #fir.proc_attrs<bind_c>
!one_float = !fir.type<one_float{x:f32}>                  // struct one_float { float x; };
!one_short = !fir.type<one_short{n:i16}>                  // struct one_short { short n; };
!floats3 = !fir.type<floats3{x:f32,y:f32,z:f32}>          // struct floats3 { float x, y, z; };
!nested = !fir.type<nested{z:complex<f64>}>               // struct nested { double _Complex z; };
!mixed = !fir.type<mixed{x:f32,n:i32}>                    // struct mixed { float x; int n; };
!tagged = !fir.type<tagged{x:f64,n:i32}>                  // struct tagged { double x; int n; };
!floats5 = !fir.type<floats5{x:!fir.array<5xf32>}>        // struct floats5 { float x[5]; };
!chars3 = !fir.type<chars3{s:!fir.array<3x!fir.char<1>>}> // struct chars3 { char s[3]; };
!shorts3 = !fir.type<shorts3{i:i16,j:i16,k:i16}>          // struct shorts3 { short i, j, k; };
!doubles4 = !fir.type<doubles4{x:!fir.array<4xf64>}>      // struct doubles4 { double x[4]; };
!floats2 = !fir.type<floats2{x:f32,y:f32}>                // struct floats2 { float x, y; };
!ints3 = !fir.type<ints3{i:i32,j:i32,k:i32}>              // struct ints3 { int i, j, k; };
!large = !fir.type<large{n:!fir.array<20xi64>}>           // struct large { long long n[20]; };

// A record of one real is a VFP candidate. Without VFP it is a word like any other.
//   struct one_float one_field(struct one_float, struct one_short);
// HARD-LABEL: func @one_field(%arg0: !llvm.struct<(f32)>,
// HARD-SAME: %arg1: !llvm.array<1 x i32>) -> !llvm.struct<(f32)> attributes
// HARD: call @one_field({{.*}} : (!llvm.struct<(f32)>, !llvm.array<1 x i32>) -> !llvm.struct<(f32)>
// SOFT-LABEL: func @one_field(%arg0: !llvm.array<1 x i32>, %arg1: !llvm.array<1 x i32>) -> i32 attributes
// SOFT: call @one_field({{.*}} : (!llvm.array<1 x i32>, !llvm.array<1 x i32>) -> i32
func.func @one_field(%a: !one_float, %b: !one_short) -> !one_float attributes {fir.proc_attrs = #c} {
  %r = fir.call @one_field(%a, %b) proc_attrs<bind_c> : (!one_float, !one_short) -> !one_float
  return %r : !one_float
}

// With VFP, up to four reals of one type keep their own type, however they nest.
//   struct floats3 homogeneous(struct floats3, struct nested);
// HARD-LABEL: func @homogeneous(%arg0: !llvm.struct<(f32, f32, f32)>,
// HARD-SAME: %arg1: !llvm.struct<(struct<(f64, f64)>)>) -> !llvm.struct<(f32, f32, f32)> attributes
// HARD: call @homogeneous({{.*}} : (!llvm.struct<(f32, f32, f32)>,
// HARD-SAME: {{^}} !llvm.struct<(struct<(f64, f64)>)>) -> !llvm.struct<(f32, f32, f32)>
// SOFT-LABEL: func @homogeneous(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32, f32, f32)>},
// SOFT-SAME: %arg1: !llvm.array<3 x i32>, %arg2: !llvm.array<2 x i64>) attributes
// SOFT: call @homogeneous({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32, f32, f32)>},
// SOFT-SAME: {{^}} !llvm.array<3 x i32>, !llvm.array<2 x i64>) -> ()
func.func @homogeneous(%a: !floats3, %b: !nested) -> !floats3 attributes {fir.proc_attrs = #c} {
  %r = fir.call @homogeneous(%a, %b) proc_attrs<bind_c> : (!floats3, !nested) -> !floats3
  return %r : !floats3
}

// Any other argument is an array of words, of 8 bytes if it is aligned to 8. A result over 4 bytes
// is sret.
//   struct mixed words(struct mixed, struct tagged, struct floats5);
// CHECK-LABEL: func @words(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32, i32)>},
// CHECK-SAME: %arg1: !llvm.array<2 x i32>, %arg2: !llvm.array<2 x i64>, %arg3: !llvm.array<5 x i32>) attributes
// CHECK: call @words({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32, i32)>},
// CHECK-SAME: {{^}} !llvm.array<2 x i32>, !llvm.array<2 x i64>, !llvm.array<5 x i32>) -> ()
func.func @words(%a: !mixed, %b: !tagged, %c: !floats5) -> !mixed attributes {fir.proc_attrs = #c} {
  %r = fir.call @words(%a, %b, %c) proc_attrs<bind_c> : (!mixed, !tagged, !floats5) -> !mixed
  return %r : !mixed
}

// A result of up to 4 bytes is an integer, rounded up to a power of two.
//   struct chars3 rounded(struct chars3);
// CHECK-LABEL: func @rounded(%arg0: !llvm.array<1 x i32>) -> i32 attributes
// CHECK: call @rounded({{.*}} : (!llvm.array<1 x i32>) -> i32
func.func @rounded(%a: !chars3) -> !chars3 attributes {fir.proc_attrs = #c} {
  %r = fir.call @rounded(%a) proc_attrs<bind_c> : (!chars3) -> !chars3
  return %r : !chars3
}

// No byte past the record is touched for a short last word.
//   void short_last(struct shorts3, struct shorts3 *);
// CHECK-LABEL: func @short_last(%arg0: !llvm.array<2 x i32>, %arg1: !fir.ref<{{[^ ]+}}>) attributes
// CHECK-DAG: llvm.load {{.*}} -> i16
// CHECK-DAG: llvm.store {{.*}} : i16,
// CHECK: call @short_last({{.*}} : (!llvm.array<2 x i32>, !fir.ref<{{[^ ]+}}>) -> ()
func.func @short_last(%a: !shorts3, %p: !fir.ref<!shorts3>) attributes {fir.proc_attrs = #c} {
  %v = fir.load %p : !fir.ref<!shorts3>
  fir.store %a to %p : !fir.ref<!shorts3>
  fir.call @short_last(%v, %p) proc_attrs<bind_c> : (!shorts3, !fir.ref<!shorts3>) -> ()
  return
}

// A value keeps its form when registers run out; LLVM splits it or moves it to the stack.
//   void no_registers(struct doubles4, struct doubles4, struct floats2, struct ints3,
//       struct ints3);
// HARD-LABEL: func @no_registers(%arg0: !llvm.struct<(array<4 x f64>)>, %arg1: !llvm.struct<(array<4 x f64>)>,
// HARD-SAME: %arg2: !llvm.struct<(f32, f32)>, %arg3: !llvm.array<3 x i32>, %arg4: !llvm.array<3 x i32>) attributes
// HARD: call @no_registers({{.*}} : (!llvm.struct<(array<4 x f64>)>, !llvm.struct<(array<4 x f64>)>,
// HARD-SAME: {{^}} !llvm.struct<(f32, f32)>, !llvm.array<3 x i32>, !llvm.array<3 x i32>) -> ()
// SOFT-LABEL: func @no_registers(%arg0: !llvm.array<4 x i64>, %arg1: !llvm.array<4 x i64>,
// SOFT-SAME: %arg2: !llvm.array<2 x i32>, %arg3: !llvm.array<3 x i32>, %arg4: !llvm.array<3 x i32>) attributes
// SOFT: call @no_registers({{.*}} : (!llvm.array<4 x i64>, !llvm.array<4 x i64>, !llvm.array<2 x i32>,
// SOFT-SAME: {{^}} !llvm.array<3 x i32>, !llvm.array<3 x i32>) -> ()
func.func @no_registers(%a: !doubles4, %b: !doubles4, %c: !floats2, %d: !ints3,
    %e: !ints3) attributes {fir.proc_attrs = #c} {
  fir.call @no_registers(%a, %b, %c, %d, %e) proc_attrs<bind_c>
    : (!doubles4, !doubles4, !floats2, !ints3, !ints3) -> ()
  return
}

// Over 64 bytes, an argument is byval, and LLVM copies it.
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

// A complex is a record of two reals.
//   float _Complex complex(float _Complex, double _Complex);
// HARD-LABEL: func @complex(%arg0: !llvm.struct<(f32, f32)>,
// HARD-SAME: %arg1: !llvm.struct<(f64, f64)>) -> !llvm.struct<(f32, f32)> attributes
// HARD: call @complex({{.*}} : (!llvm.struct<(f32, f32)>, !llvm.struct<(f64, f64)>) -> !llvm.struct<(f32, f32)>
// SOFT-LABEL: func @complex(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32, f32)>},
// SOFT-SAME: %arg1: !llvm.array<2 x i32>, %arg2: !llvm.array<2 x i64>) attributes
// SOFT: call @complex({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32, f32)>},
// SOFT-SAME: {{^}} !llvm.array<2 x i32>, !llvm.array<2 x i64>) -> ()
func.func @complex(%a: complex<f32>, %b: complex<f64>) -> complex<f32> attributes {fir.proc_attrs = #c} {
  %r = fir.call @complex(%a, %b) proc_attrs<bind_c> : (complex<f32>, complex<f64>) -> complex<f32>
  return %r : complex<f32>
}

// A character is zero-extended.
//   char character(char);
// CHECK-LABEL: func @character(%arg0: i8 {llvm.zeroext}) -> (i8 {llvm.zeroext}) attributes
// CHECK: call @character({{.*}} : (i8 {llvm.zeroext}) -> (i8 {llvm.zeroext})
func.func @character(%a: !fir.char<1>) -> !fir.char<1> attributes {fir.proc_attrs = #c} {
  %r = fir.call @character(%a) proc_attrs<bind_c> : (!fir.char<1>) -> !fir.char<1>
  return %r : !fir.char<1>
}

// A string's length follows all other arguments, as wide as a pointer.
//   void string(char *, double, ptrdiff_t);
// CHECK-LABEL: func @string(%arg0: !fir.ref<{{[^ ]+}}>, %arg1: f64, %arg2: i32) {
// CHECK: call @string({{.*}} : (!fir.ref<{{[^ ]+}}>, f64, i32) -> ()
func.func @string(%a: !fir.boxchar<1>, %b: f64) {
  fir.call @string(%a, %b) : (!fir.boxchar<1>, f64) -> ()
  return
}
