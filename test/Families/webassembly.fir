// WebAssembly's Basic C ABI: parameters never run out, and a record is one scalar or in memory. The
// expected types are clang's for the C beside each rule. Each function calls itself, so it is both
// callee and caller.
// RUN: firabi-opt --target=wasm32-wasip1 %s | %verified | FileCheck %s

#c = #fir.proc_attrs<bind_c>
!one_float = !fir.type<one_float{x:f32}>        // struct one_float { float x; };
!one_double = !fir.type<one_double{x:f64}>      // struct one_double { double x; };
!empty = !fir.type<empty>                       // struct empty {};
!boxed = !fir.type<boxed{x:!fir.array<1xf32>}>  // struct boxed { float x[1]; };
!one_short = !fir.type<one_short{n:i16}>        // struct one_short { short n; };
!mixed = !fir.type<mixed{x:f32,n:i32}>          // struct mixed { float x; int n; };
!floats2 = !fir.type<floats2{x:f32,y:f32}>      // struct floats2 { float x, y; };
!nested = !fir.type<nested{z:complex<f64>}>     // struct nested { double _Complex z; };
!large = !fir.type<large{n:!fir.array<20xi64>}> // struct large { long long n[20]; };

// A record of one scalar travels as that, even through an array. An empty one takes nothing.
//   struct one_float one_field(struct one_double, struct empty, struct boxed, struct one_short);
// CHECK-LABEL: func @one_field(%arg0: f64, %arg1: f32, %arg2: i16) -> f32 attributes
// CHECK: call @one_field({{.*}} : (f64, f32, i16) -> f32
func.func @one_field(%a: !one_double, %b: !empty, %c: !boxed,
    %d: !one_short) -> !one_float attributes {fir.proc_attrs = #c} {
  %r = fir.call @one_field(%a, %b, %c, %d) proc_attrs<bind_c>
    : (!one_double, !empty, !boxed, !one_short) -> !one_float
  return %r : !one_float
}

// With two scalars, however small, a result is sret and an argument byval.
//   struct mixed two_fields(struct mixed, struct floats2, struct nested);
// CHECK-LABEL: func @two_fields(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32, i32)>},
// CHECK-SAME: %arg1: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(f32, i32)>},
// CHECK-SAME: %arg2: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(f32, f32)>},
// CHECK-SAME: %arg3: !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.byval = !llvm.struct<(struct<(f64, f64)>)>}) attributes
// CHECK: call @two_fields({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32, i32)>},
// CHECK-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(f32, i32)>},
// CHECK-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(f32, f32)>},
// CHECK-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.byval = !llvm.struct<(struct<(f64, f64)>)>}) -> ()
func.func @two_fields(%a: !mixed, %b: !floats2, %c: !nested) -> !mixed attributes {fir.proc_attrs = #c} {
  %r = fir.call @two_fields(%a, %b, %c) proc_attrs<bind_c> : (!mixed, !floats2, !nested) -> !mixed
  return %r : !mixed
}

// LLVM copies a byval argument, so the caller does not.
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
// CHECK-LABEL: func @complex(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32, f32)>},
// CHECK-SAME: %arg1: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(f32, f32)>},
// CHECK-SAME: %arg2: !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.byval = !llvm.struct<(f64, f64)>}) attributes
// CHECK: call @complex({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32, f32)>},
// CHECK-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(f32, f32)>},
// CHECK-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.byval = !llvm.struct<(f64, f64)>}) -> ()
func.func @complex(%a: complex<f32>, %b: complex<f64>) -> complex<f32> attributes {fir.proc_attrs = #c} {
  %r = fir.call @complex(%a, %b) proc_attrs<bind_c> : (complex<f32>, complex<f64>) -> complex<f32>
  return %r : complex<f32>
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
// CHECK-LABEL: func @string(%arg0: !fir.ref<{{[^ ]+}}>, %arg1: f64, %arg2: i32) {
// CHECK: call @string({{.*}} : (!fir.ref<{{[^ ]+}}>, f64, i32) -> ()
func.func @string(%a: !fir.boxchar<1>, %b: f64) {
  fir.call @string(%a, %b) : (!fir.boxchar<1>, f64) -> ()
  return
}
