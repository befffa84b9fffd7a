// RISC-V and LoongArch: eight general (GAR) and eight floating-point (FAR) argument registers. In a
// prefix, the number is the width of a GAR; D, F and S say that a FAR holds a double, holds a
// float, or is absent. The expected types are clang's for the C beside each rule. Each function
// calls itself, so it is both callee and caller.
// RUN: firabi-opt --target=riscv64-linux-gnu %s | %verified \
// RUN:   | FileCheck %s --check-prefixes=CHECK,RV,G64,D,FAR,D64,FAR64
// RUN: firabi-opt --target=riscv64-linux-gnu --target-abi=lp64f %s | %verified \
// RUN:   | FileCheck %s --check-prefixes=CHECK,RV,G64,FAR,FAR64,FS64
// RUN: firabi-opt --target=riscv64-linux-gnu --target-abi=lp64 %s | %verified \
// RUN:   | FileCheck %s --check-prefixes=CHECK,RV,G64,S64,FS64
// RUN: firabi-opt --target=riscv32-linux-gnu %s | %verified \
// RUN:   | FileCheck %s --check-prefixes=CHECK,RV,G32,D,FAR,D32,FAR32
// RUN: firabi-opt --target=riscv32-linux-gnu --target-abi=ilp32f %s | %verified \
// RUN:   | FileCheck %s --check-prefixes=CHECK,RV,G32,FAR,FAR32,FS32
// RUN: firabi-opt --target=riscv32-linux-gnu --target-abi=ilp32 %s | %verified \
// RUN:   | FileCheck %s --check-prefixes=CHECK,RV,G32,S32,FS32
// RUN: firabi-opt --target=loongarch64-linux-gnu %s | %verified \
// RUN:   | FileCheck %s --check-prefixes=CHECK,LA,G64,D,FAR,D64,FAR64
// RUN: firabi-opt --target=loongarch64-linux-gnu --target-abi=lp64f %s | %verified \
// RUN:   | FileCheck %s --check-prefixes=CHECK,LA,G64,FAR,FAR64,FS64
// RUN: firabi-opt --target=loongarch64-linux-gnu --target-abi=lp64s %s | %verified \
// RUN:   | FileCheck %s --check-prefixes=CHECK,LA,G64,S64,FS64

#c = #fir.proc_attrs<bind_c>
!one_float = !fir.type<one_float{x:f32}>            // struct one_float { float x; };
!nested = !fir.type<nested{z:complex<f64>}>         // struct nested { double _Complex z; };
!mixed = !fir.type<mixed{x:f32,n:i32}>              // struct mixed { float x; int n; };
!empty = !fir.type<empty>                           // struct empty {};
!packed = !fir.type<packed<{c:i8,x:f64}>>           // struct [[gnu::packed]] packed { signed char c; double x; };
!counted = !fir.type<counted{n:i64,x:f64}>          // struct counted { long long n; double x; };
!floats3 = !fir.type<floats3{x:f32,y:f32,z:f32}>    // struct floats3 { float x, y, z; };
!ints2 = !fir.type<ints2{i:i32,j:i32}>              // struct ints2 { int i, j; };
!pointed = !fir.type<pointed{x:f32,p:!fir.ptr<i8>}> // struct pointed { float x; void *p; };
!floats2 = !fir.type<floats2{x:f32,y:f32}>          // struct floats2 { float x, y; };
!longs3 = !fir.type<longs3{n:!fir.array<3xi64>}>    // struct longs3 { long long n[3]; };
!longs2 = !fir.type<longs2{i:i64,j:i64}>            // struct longs2 { long long i, j; };
!shorts3 = !fir.type<shorts3{i:i16,j:i16,k:i16}>    // struct shorts3 { short i, j, k; };
!large = !fir.type<large{n:!fir.array<20xi64>}>     // struct large { long long n[20]; };

// A record of one real that fits a FAR travels as that real. Without FARs it fills a GAR.
//   struct one_float one_field(struct one_float);
// FAR-LABEL: func @one_field(%arg0: f32) -> f32 attributes
// FAR: call @one_field({{.*}} : (f32) -> f32
// S64-LABEL: func @one_field(%arg0: i64) -> i64 attributes
// S64: call @one_field({{.*}} : (i64) -> i64
// S32-LABEL: func @one_field(%arg0: i32) -> i32 attributes
// S32: call @one_field({{.*}} : (i32) -> i32
func.func @one_field(%a: !one_float) -> !one_float attributes {fir.proc_attrs = #c} {
  %r = fir.call @one_field(%a) proc_attrs<bind_c> : (!one_float) -> !one_float
  return %r : !one_float
}

// Two reals take two FARs if each fits one, however they nest.
//   void two_reals(struct nested);
// D-LABEL: func @two_reals(%arg0: f64, %arg1: f64) attributes
// D: call @two_reals({{.*}} : (f64, f64) -> ()
// FS64-LABEL: func @two_reals(%arg0: !llvm.array<2 x i64>) attributes
// FS64: call @two_reals({{.*}} : (!llvm.array<2 x i64>) -> ()
// FS32-LABEL: func @two_reals(%arg0: !fir.ref<{{[^ ]+}}>) attributes
// FS32: call @two_reals({{.*}} : (!fir.ref<{{[^ ]+}}>) -> ()
func.func @two_reals(%a: !nested) attributes {fir.proc_attrs = #c} {
  fir.call @two_reals(%a) proc_attrs<bind_c> : (!nested) -> ()
  return
}

// A real and an integer take a FAR and a GAR.
//   struct mixed mixed(struct mixed);
// FAR-LABEL: func @mixed(%arg0: f32, %arg1: i32) -> !llvm.struct<(f32, i32)> attributes
// FAR: call @mixed({{.*}} : (f32, i32) -> !llvm.struct<(f32, i32)>
// S64-LABEL: func @mixed(%arg0: i64) -> i64 attributes
// S64: call @mixed({{.*}} : (i64) -> i64
// S32-LABEL: func @mixed(%arg0: !llvm.array<2 x i32>) -> !llvm.array<2 x i32> attributes
// S32: call @mixed({{.*}} : (!llvm.array<2 x i32>) -> !llvm.array<2 x i32>
func.func @mixed(%a: !mixed) -> !mixed attributes {fir.proc_attrs = #c} {
  %r = fir.call @mixed(%a) proc_attrs<bind_c> : (!mixed) -> !mixed
  return %r : !mixed
}

// The fields need not be aligned, and an empty record takes nothing.
//   void unaligned(struct empty, struct packed);
// D-LABEL: func @unaligned(%arg0: i8, %arg1: f64) attributes
// D: call @unaligned({{.*}} : (i8, f64) -> ()
// FS64-LABEL: func @unaligned(%arg0: !llvm.array<2 x i64>) attributes
// FS64: call @unaligned({{.*}} : (!llvm.array<2 x i64>) -> ()
// FS32-LABEL: func @unaligned(%arg0: !fir.ref<{{[^ ]+}}>) attributes
// FS32: call @unaligned({{.*}} : (!fir.ref<{{[^ ]+}}>) -> ()
func.func @unaligned(%a: !empty, %b: !packed) attributes {fir.proc_attrs = #c} {
  fir.call @unaligned(%a, %b) proc_attrs<bind_c> : (!empty, !packed) -> ()
  return
}

// The integer must fit a GAR.
//   void wide_integer(struct counted);
// D64-LABEL: func @wide_integer(%arg0: i64, %arg1: f64) attributes
// D64: call @wide_integer({{.*}} : (i64, f64) -> ()
// FS64-LABEL: func @wide_integer(%arg0: !llvm.array<2 x i64>) attributes
// FS64: call @wide_integer({{.*}} : (!llvm.array<2 x i64>) -> ()
// G32-LABEL: func @wide_integer(%arg0: !fir.ref<{{[^ ]+}}>) attributes
// G32: call @wide_integer({{.*}} : (!fir.ref<{{[^ ]+}}>) -> ()
func.func @wide_integer(%a: !counted) attributes {fir.proc_attrs = #c} {
  fir.call @wide_integer(%a) proc_attrs<bind_c> : (!counted) -> ()
  return
}

// Three reals, two integers, or a real and a pointer are not eligible for FARs.
//   void ineligible(struct floats3, struct ints2, struct pointed);
// G64-LABEL: func @ineligible(%arg0: !llvm.array<2 x i64>, %arg1: i64, %arg2: !llvm.array<2 x i64>) attributes
// G64: call @ineligible({{.*}} : (!llvm.array<2 x i64>, i64, !llvm.array<2 x i64>) -> ()
// G32-LABEL: func @ineligible(%arg0: !fir.ref<{{[^ ]+}}>, %arg1: !llvm.array<2 x i32>,
// G32-SAME: %arg2: !llvm.array<2 x i32>) attributes
// G32: call @ineligible({{.*}} : (!fir.ref<{{[^ ]+}}>, !llvm.array<2 x i32>, !llvm.array<2 x i32>) -> ()
func.func @ineligible(%a: !floats3, %b: !ints2, %c: !pointed) attributes {fir.proc_attrs = #c} {
  fir.call @ineligible(%a, %b, %c) proc_attrs<bind_c> : (!floats3, !ints2, !pointed) -> ()
  return
}

// With one FAR left, two reals go in GARs, and a later real still gets the FAR.
//   void no_far(struct floats2, struct floats2, struct floats2, float, struct floats2,
//       struct one_float);
// FAR64-LABEL: func @no_far(%arg0: f32, %arg1: f32, %arg2: f32, %arg3: f32, %arg4: f32, %arg5: f32, %arg6: f32,
// FAR64-SAME: %arg7: i64, %arg8: f32) attributes
// FAR64: call @no_far({{.*}} : (f32, f32, f32, f32, f32, f32, f32, i64, f32) -> ()
// FAR32-LABEL: func @no_far(%arg0: f32, %arg1: f32, %arg2: f32, %arg3: f32, %arg4: f32, %arg5: f32, %arg6: f32,
// FAR32-SAME: %arg7: !llvm.array<2 x i32>, %arg8: f32) attributes
// FAR32: call @no_far({{.*}} : (f32, f32, f32, f32, f32, f32, f32, !llvm.array<2 x i32>, f32) -> ()
func.func @no_far(%a: !floats2, %b: !floats2, %c: !floats2, %d: f32, %e: !floats2,
    %f: !one_float) attributes {fir.proc_attrs = #c} {
  fir.call @no_far(%a, %b, %c, %d, %e, %f) proc_attrs<bind_c>
    : (!floats2, !floats2, !floats2, f32, !floats2, !one_float) -> ()
  return
}

// A complex after seven doubles also misses the FARs, and travels as any record of its size.
//   void no_far_complex(double, double, double, double, double, double, double, double _Complex,
//       double);
// D64-LABEL: func @no_far_complex(%arg0: f64, %arg1: f64, %arg2: f64, %arg3: f64, %arg4: f64, %arg5: f64,
// D64-SAME: %arg6: f64, %arg7: !llvm.array<2 x i64>, %arg8: f64) attributes
// D64: call @no_far_complex({{.*}} : (f64, f64, f64, f64, f64, f64, f64, !llvm.array<2 x i64>, f64) -> ()
// D32-LABEL: func @no_far_complex(%arg0: f64, %arg1: f64, %arg2: f64, %arg3: f64, %arg4: f64, %arg5: f64,
// D32-SAME: %arg6: f64, %arg7: !fir.ref<{{[^ ]+}}>, %arg8: f64) attributes
// D32: call @no_far_complex({{.*}} : (f64, f64, f64, f64, f64, f64, f64, !fir.ref<{{[^ ]+}}>, f64) -> ()
func.func @no_far_complex(%a: f64, %b: f64, %c: f64, %d: f64, %e: f64, %f: f64, %g: f64, %h: complex<f64>,
    %i: f64) attributes {fir.proc_attrs = #c} {
  fir.call @no_far_complex(%a, %b, %c, %d, %e, %f, %g, %h, %i) proc_attrs<bind_c>
    : (f64, f64, f64, f64, f64, f64, f64, complex<f64>, f64) -> ()
  return
}

// With no GAR left, a real and an integer go on the stack as integers. The address of a result
// takes a GAR.
//   struct longs3 no_gar(struct longs2, struct longs2, struct longs2, long long, struct mixed);
// FAR64-LABEL: func @no_gar(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<3 x i64>)>},
// FAR64-SAME: %arg1: !llvm.array<2 x i64>, %arg2: !llvm.array<2 x i64>, %arg3: !llvm.array<2 x i64>, %arg4: i64,
// FAR64-SAME: %arg5: i64) attributes
// FAR64: call @no_gar({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<3 x i64>)>},
// FAR64-SAME: {{^}} !llvm.array<2 x i64>, !llvm.array<2 x i64>, !llvm.array<2 x i64>, i64, i64) -> ()
func.func @no_gar(%a: !longs2, %b: !longs2, %c: !longs2, %d: i64,
    %e: !mixed) -> !longs3 attributes {fir.proc_attrs = #c} {
  %r = fir.call @no_gar(%a, %b, %c, %d, %e) proc_attrs<bind_c> : (!longs2, !longs2, !longs2, i64, !mixed) -> !longs3
  return %r : !longs3
}

// A record that is short of its GARs is widened, and no byte past it is touched.
//   void short_last(struct shorts3, struct shorts3 *);
// G64-LABEL: func @short_last(%arg0: i64, %arg1: !fir.ref<{{[^ ]+}}>) attributes
// G32-LABEL: func @short_last(%arg0: !llvm.array<2 x i32>, %arg1: !fir.ref<{{[^ ]+}}>) attributes
// G64-DAG: llvm.load {{.*}} -> i48
// G64-DAG: llvm.store {{.*}} : i48,
// G32-DAG: llvm.load {{.*}} -> i16
// G32-DAG: llvm.store {{.*}} : i16,
// G64: call @short_last({{.*}} : (i64, !fir.ref<{{[^ ]+}}>) -> ()
// G32: call @short_last({{.*}} : (!llvm.array<2 x i32>, !fir.ref<{{[^ ]+}}>) -> ()
func.func @short_last(%a: !shorts3, %p: !fir.ref<!shorts3>) attributes {fir.proc_attrs = #c} {
  %v = fir.load %p : !fir.ref<!shorts3>
  fir.store %a to %p : !fir.ref<!shorts3>
  fir.call @short_last(%v, %p) proc_attrs<bind_c> : (!shorts3, !fir.ref<!shorts3>) -> ()
  return
}

// Over two GARs, a result is sret and an argument is a pointer to a copy.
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

// A complex is a record of two reals.
//   float _Complex complex(float _Complex);
// FAR-LABEL: func @complex(%arg0: f32, %arg1: f32) -> !llvm.struct<(f32, f32)> attributes
// FAR: call @complex({{.*}} : (f32, f32) -> !llvm.struct<(f32, f32)>
// S64-LABEL: func @complex(%arg0: i64) -> i64 attributes
// S64: call @complex({{.*}} : (i64) -> i64
// S32-LABEL: func @complex(%arg0: !llvm.array<2 x i32>) -> !llvm.array<2 x i32> attributes
// S32: call @complex({{.*}} : (!llvm.array<2 x i32>) -> !llvm.array<2 x i32>
func.func @complex(%a: complex<f32>) -> complex<f32> attributes {fir.proc_attrs = #c} {
  %r = fir.call @complex(%a) proc_attrs<bind_c> : (complex<f32>) -> complex<f32>
  return %r : complex<f32>
}

// A character is unsigned on RISC-V, and signed on LoongArch.
//   char character(char);
// RV-LABEL: func @character(%arg0: i8 {llvm.zeroext}) -> (i8 {llvm.zeroext}) attributes
// RV: call @character({{.*}} : (i8 {llvm.zeroext}) -> (i8 {llvm.zeroext})
// LA-LABEL: func @character(%arg0: i8 {llvm.signext}) -> (i8 {llvm.signext}) attributes
// LA: call @character({{.*}} : (i8 {llvm.signext}) -> (i8 {llvm.signext})
func.func @character(%a: !fir.char<1>) -> !fir.char<1> attributes {fir.proc_attrs = #c} {
  %r = fir.call @character(%a) proc_attrs<bind_c> : (!fir.char<1>) -> !fir.char<1>
  return %r : !fir.char<1>
}

// A string's length follows all other arguments, as wide as a pointer.
//   void string(char *, double, ptrdiff_t);
// G64-LABEL: func @string(%arg0: !fir.ref<{{[^ ]+}}>, %arg1: f64, %arg2: i64) {
// G64: call @string({{.*}} : (!fir.ref<{{[^ ]+}}>, f64, i64) -> ()
// G32-LABEL: func @string(%arg0: !fir.ref<{{[^ ]+}}>, %arg1: f64, %arg2: i32) {
// G32: call @string({{.*}} : (!fir.ref<{{[^ ]+}}>, f64, i32) -> ()
func.func @string(%a: !fir.boxchar<1>, %b: f64) {
  fir.call @string(%a, %b) : (!fir.boxchar<1>, f64) -> ()
  return
}
