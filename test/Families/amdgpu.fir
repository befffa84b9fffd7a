// AMDGPU device functions: aggregates share a budget of sixteen 4-byte registers. The expected
// types are clang's for the C beside each rule. Each function calls itself, so it is both callee
// and caller.
// RUN: firabi-opt --target=amdgcn-amd-amdhsa %s | %verified | FileCheck %s

#c = #fir.proc_attrs<bind_c>
!one_float = !fir.type<one_float{x:f32}>                  // struct one_float { float x; };
!one_double = !fir.type<one_double{x:f64}>                // struct one_double { double x; };
!empty = !fir.type<empty>                                 // struct empty {};
!boxed = !fir.type<boxed{x:!fir.array<1xf32>}>            // struct boxed { float x[1]; };
!mixed = !fir.type<mixed{x:f32,n:i32}>                    // struct mixed { float x; int n; };
!floats2 = !fir.type<floats2{x:f32,y:f32}>                // struct floats2 { float x, y; };
!chars2 = !fir.type<chars2{s:!fir.array<2x!fir.char<1>>}> // struct chars2 { char s[2]; };
!shorts3 = !fir.type<shorts3{i:i16,j:i16,k:i16}>          // struct shorts3 { short i, j, k; };
!floats3 = !fir.type<floats3{x:f32,y:f32,z:f32}>          // struct floats3 { float x, y, z; };
!nested = !fir.type<nested{z:complex<f64>}>               // struct nested { double _Complex z; };
!ints9 = !fir.type<ints9{n:!fir.array<9xi32>}>            // struct ints9 { int n[9]; };
!large = !fir.type<large{n:!fir.array<20xi64>}>           // struct large { long long n[20]; };

// A record of one scalar travels as that. An empty one takes nothing.
//   struct one_float one_field(struct one_double, struct empty, struct boxed);
// CHECK-LABEL: func @one_field(%arg0: f64, %arg1: f32) -> f32 attributes
// CHECK: call @one_field({{.*}} : (f64, f32) -> f32
func.func @one_field(%a: !one_double, %b: !empty, %c: !boxed) -> !one_float attributes {fir.proc_attrs = #c} {
  %r = fir.call @one_field(%a, %b, %c) proc_attrs<bind_c> : (!one_double, !empty, !boxed) -> !one_float
  return %r : !one_float
}

// Any other of up to 8 bytes is packed into an i16, an i32 or two.
//   struct mixed packed(struct mixed, struct floats2, struct chars2);
// CHECK-LABEL: func @packed(%arg0: !llvm.array<2 x i32>, %arg1: !llvm.array<2 x i32>,
// CHECK-SAME: %arg2: i16) -> !llvm.array<2 x i32> attributes
// CHECK: call @packed({{.*}} : (!llvm.array<2 x i32>, !llvm.array<2 x i32>, i16) -> !llvm.array<2 x i32>
func.func @packed(%a: !mixed, %b: !floats2, %c: !chars2) -> !mixed attributes {fir.proc_attrs = #c} {
  %r = fir.call @packed(%a, %b, %c) proc_attrs<bind_c> : (!mixed, !floats2, !chars2) -> !mixed
  return %r : !mixed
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

// A larger argument goes field by field, and a larger result as itself.
//   struct floats3 fields(struct floats3, struct nested);
// CHECK-LABEL: func @fields(%arg0: f32, %arg1: f32, %arg2: f32,
// CHECK-SAME: %arg3: !llvm.struct<(f64, f64)>) -> !llvm.struct<(f32, f32, f32)> attributes
// CHECK: call @fields({{.*}} : (f32, f32, f32, !llvm.struct<(f64, f64)>) -> !llvm.struct<(f32, f32, f32)>
func.func @fields(%a: !floats3, %b: !nested) -> !floats3 attributes {fir.proc_attrs = #c} {
  %r = fir.call @fields(%a, %b) proc_attrs<bind_c> : (!floats3, !nested) -> !floats3
  return %r : !floats3
}

// A record that needs more registers than are left is byref. A later, smaller one may still fit.
//   void no_registers(struct ints9, struct ints9, struct floats3);
// CHECK-LABEL: func @no_registers(%arg0: !llvm.array<9 x i32>,
// CHECK-SAME: %arg1: !llvm.ptr<5> {llvm.align = 4 : i32, llvm.byref = !llvm.struct<(array<9 x i32>)>}, %arg2: f32,
// CHECK-SAME: %arg3: f32, %arg4: f32) attributes
// CHECK: call @no_registers({{.*}} : (!llvm.array<9 x i32>,
// CHECK-SAME: {{^}} !llvm.ptr<5> {llvm.align = 4 : i32, llvm.byref = !llvm.struct<(array<9 x i32>)>}, f32, f32,
// CHECK-SAME: {{^}} f32) -> ()
func.func @no_registers(%a: !ints9, %b: !ints9, %c: !floats3) attributes {fir.proc_attrs = #c} {
  fir.call @no_registers(%a, %b, %c) proc_attrs<bind_c> : (!ints9, !ints9, !floats3) -> ()
  return
}

// The caller copies a byref argument to private memory. A result over 16 registers is sret there.
//   struct large memory(struct large, struct large *);
// CHECK-LABEL: func @memory(%arg0: !llvm.ptr<5> {llvm.align = 8 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<20 x i64>)>},
// CHECK-SAME: %arg1: !llvm.ptr<5> {llvm.align = 8 : i32, llvm.byref = !llvm.struct<(array<20 x i64>)>},
// CHECK-SAME: %arg2: !fir.ref<{{[^ ]+}}>) attributes
// CHECK: llvm.intr.memcpy{{.*}}, %c160_
// CHECK: call @memory({{.*}} : (!llvm.ptr<5> {llvm.align = 8 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<20 x i64>)>},
// CHECK-SAME: {{^}} !llvm.ptr<5> {llvm.align = 8 : i32, llvm.byref = !llvm.struct<(array<20 x i64>)>},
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
// CHECK-LABEL: func @complex(%arg0: !llvm.array<2 x i32>, %arg1: f64,
// CHECK-SAME: %arg2: f64) -> !llvm.array<2 x i32> attributes
// CHECK: call @complex({{.*}} : (!llvm.array<2 x i32>, f64, f64) -> !llvm.array<2 x i32>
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
// CHECK-LABEL: func @string(%arg0: !fir.ref<{{[^ ]+}}>, %arg1: f64, %arg2: i64) {
// CHECK: call @string({{.*}} : (!fir.ref<{{[^ ]+}}>, f64, i64) -> ()
func.func @string(%a: !fir.boxchar<1>, %b: f64) {
  fir.call @string(%a, %b) : (!fir.boxchar<1>, f64) -> ()
  return
}
