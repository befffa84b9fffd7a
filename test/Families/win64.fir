// Windows x64: every argument takes one 8-byte position, so size alone decides. The expected types
// are clang's for the C beside each rule. Each function calls itself, so it is both callee and
// caller.
// RUN: firabi-opt --target=x86_64-pc-windows-msvc %s | %verified | FileCheck %s --check-prefixes=CHECK,MSVC
// RUN: firabi-opt --target=x86_64-w64-windows-gnu %s | %verified | FileCheck %s --check-prefixes=CHECK,MINGW

#c = #fir.proc_attrs<bind_c>
!one_float = !fir.type<one_float{x:f32}>                  // struct one_float { float x; };
!one_double = !fir.type<one_double{x:f64}>                // struct one_double { double x; };
!one_short = !fir.type<one_short{n:i16}>                  // struct one_short { short n; };
!mixed = !fir.type<mixed{x:f32,n:i32}>                    // struct mixed { float x; int n; };
!floats2 = !fir.type<floats2{x:f32,y:f32}>                // struct floats2 { float x, y; };
!chars2 = !fir.type<chars2{s:!fir.array<2x!fir.char<1>>}> // struct chars2 { char s[2]; };
!chars3 = !fir.type<chars3{s:!fir.array<3x!fir.char<1>>}> // struct chars3 { char s[3]; };
!floats3 = !fir.type<floats3{x:f32,y:f32,z:f32}>          // struct floats3 { float x, y, z; };
!nested = !fir.type<nested{z:complex<f64>}>               // struct nested { double _Complex z; };
!empty = !fir.type<empty>                                 // struct empty {};

// A record of one field is an integer, even if the field is a real.
//   struct one_float one_field(struct one_float, struct one_double, struct one_short);
// CHECK-LABEL: func @one_field(%arg0: i32, %arg1: i64, %arg2: i16) -> i32 attributes
// CHECK: call @one_field({{.*}} : (i32, i64, i16) -> i32
func.func @one_field(%a: !one_float, %b: !one_double,
    %c: !one_short) -> !one_float attributes {fir.proc_attrs = #c} {
  %r = fir.call @one_field(%a, %b, %c) proc_attrs<bind_c> : (!one_float, !one_double, !one_short) -> !one_float
  return %r : !one_float
}

// So is any record of 1, 2, 4 or 8 bytes.
//   struct mixed small(struct mixed, struct floats2, struct chars2);
// CHECK-LABEL: func @small(%arg0: i64, %arg1: i64, %arg2: i16) -> i64 attributes
// CHECK: call @small({{.*}} : (i64, i64, i16) -> i64
func.func @small(%a: !mixed, %b: !floats2, %c: !chars2) -> !mixed attributes {fir.proc_attrs = #c} {
  %r = fir.call @small(%a, %b, %c) proc_attrs<bind_c> : (!mixed, !floats2, !chars2) -> !mixed
  return %r : !mixed
}

// Any other size, however small, is sret as a result, and a pointer to a copy as an argument.
//   struct chars3 odd_size(struct chars3, struct chars3 *);
// CHECK-LABEL: func @odd_size(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 1 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<3 x i8>)>},
// CHECK-SAME: %arg1: !fir.ref<{{[^ ]+}}>, %arg2: !fir.ref<{{[^ ]+}}>) attributes
// CHECK: llvm.intr.memcpy{{.*}}, %c3_
// CHECK: call @odd_size({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 1 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<3 x i8>)>},
// CHECK-SAME: {{^}} !fir.ref<{{[^ ]+}}>, !fir.ref<{{[^ ]+}}>) -> ()
// CHECK: llvm.intr.memcpy{{.*}}, %c3_
func.func @odd_size(%a: !chars3, %p: !fir.ref<!chars3>) -> !chars3 attributes {fir.proc_attrs = #c} {
  %v = fir.load %p : !fir.ref<!chars3>
  %r = fir.call @odd_size(%v, %p) proc_attrs<bind_c> : (!chars3, !fir.ref<!chars3>) -> !chars3
  fir.store %r to %p : !fir.ref<!chars3>
  return %a : !chars3
}

// Aggregates of reals are no exception.
//   struct floats3 reals(struct floats3, struct nested);
// CHECK-LABEL: func @reals(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32, f32, f32)>},
// CHECK-SAME: %arg1: !fir.ref<{{[^ ]+}}>, %arg2: !fir.ref<{{[^ ]+}}>) attributes
// CHECK: call @reals({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32, f32, f32)>},
// CHECK-SAME: {{^}} !fir.ref<{{[^ ]+}}>, !fir.ref<{{[^ ]+}}>) -> ()
func.func @reals(%a: !floats3, %b: !nested) -> !floats3 attributes {fir.proc_attrs = #c} {
  %r = fir.call @reals(%a, %b) proc_attrs<bind_c> : (!floats3, !nested) -> !floats3
  return %r : !floats3
}

// A complex is a record of two reals.
//   float _Complex complex(float _Complex, double _Complex);
// CHECK-LABEL: func @complex(%arg0: i64, %arg1: !fir.ref<{{[^ ]+}}>) -> i64 attributes
// CHECK: call @complex({{.*}} : (i64, !fir.ref<{{[^ ]+}}>) -> i64
func.func @complex(%a: complex<f32>, %b: complex<f64>) -> complex<f32> attributes {fir.proc_attrs = #c} {
  %r = fir.call @complex(%a, %b) proc_attrs<bind_c> : (complex<f32>, complex<f64>) -> complex<f32>
  return %r : complex<f32>
}

// A value keeps its form after the four register positions are gone.
//   void no_registers(int, int, int, int, struct mixed, struct nested);
// CHECK-LABEL: func @no_registers(%arg0: i32, %arg1: i32, %arg2: i32, %arg3: i32, %arg4: i64,
// CHECK-SAME: %arg5: !fir.ref<{{[^ ]+}}>) attributes
// CHECK: call @no_registers({{.*}} : (i32, i32, i32, i32, i64, !fir.ref<{{[^ ]+}}>) -> ()
func.func @no_registers(%a: i32, %b: i32, %c: i32, %d: i32, %e: !mixed,
    %f: !nested) attributes {fir.proc_attrs = #c} {
  fir.call @no_registers(%a, %b, %c, %d, %e, %f) proc_attrs<bind_c> : (i32, i32, i32, i32, !mixed, !nested) -> ()
  return
}

// An empty record has 4 bytes under MSVC, and none under MinGW.
//   void empty(struct empty);
// MSVC-LABEL: func @empty(%arg0: i32) attributes
// MSVC: call @empty({{.*}} : (i32) -> ()
// MINGW-LABEL: func @empty(%arg0: !fir.ref<{{[^ ]+}}>) attributes
// MINGW: call @empty({{.*}} : (!fir.ref<{{[^ ]+}}>) -> ()
func.func @empty(%a: !empty) attributes {fir.proc_attrs = #c} {
  fir.call @empty(%a) proc_attrs<bind_c> : (!empty) -> ()
  return
}

// A character is not extended.
//   char character(char);
// CHECK-LABEL: func @character(%arg0: i8) -> i8 attributes
// CHECK: call @character({{.*}} : (i8) -> i8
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
