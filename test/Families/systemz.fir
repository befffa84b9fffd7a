// s390x: an argument takes one register or one 8-byte slot, and every aggregate result is in
// memory. The expected types are clang's for the C beside each rule. Each function calls itself, so
// it is both callee and caller.
// RUN: firabi-opt --target=s390x-linux-gnu %s | %verified | FileCheck %s

#c = #fir.proc_attrs<bind_c>
!one_float = !fir.type<one_float{x:f32}>                  // struct one_float { float x; };
!one_double = !fir.type<one_double{x:f64}>                // struct one_double { double x; };
!boxed = !fir.type<boxed{x:!fir.array<1xf32>}>            // struct boxed { float x[1]; };
!mixed = !fir.type<mixed{x:f32,n:i32}>                    // struct mixed { float x; int n; };
!floats2 = !fir.type<floats2{x:f32,y:f32}>                // struct floats2 { float x, y; };
!shorts2 = !fir.type<shorts2{i:i16,j:i16}>                // struct shorts2 { short i, j; };
!chars3 = !fir.type<chars3{s:!fir.array<3x!fir.char<1>>}> // struct chars3 { char s[3]; };
!nested = !fir.type<nested{z:complex<f64>}>               // struct nested { double _Complex z; };

// A record of one real is passed as that real, unless the real is in an array.
//   struct one_float one_field(struct one_float, struct one_double, struct boxed);
// CHECK-LABEL: func @one_field(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32)>},
// CHECK-SAME: %arg1: f32, %arg2: f64, %arg3: i32) attributes
// CHECK: call @one_field({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32)>}, f32,
// CHECK-SAME: {{^}} f64, i32) -> ()
func.func @one_field(%a: !one_float, %b: !one_double, %c: !boxed) -> !one_float attributes {fir.proc_attrs = #c} {
  %r = fir.call @one_field(%a, %b, %c) proc_attrs<bind_c> : (!one_float, !one_double, !boxed) -> !one_float
  return %r : !one_float
}

// Any other record of 1, 2, 4 or 8 bytes is an integer, even one of two reals. clang marks one
// under 8 bytes noext, which MLIR cannot spell.
//   struct mixed small(struct mixed, struct floats2, struct shorts2);
// CHECK-LABEL: func @small(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32, i32)>},
// CHECK-SAME: %arg1: i64, %arg2: i64, %arg3: i32) attributes
// CHECK: call @small({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32, i32)>},
// CHECK-SAME: {{^}} i64, i64, i32) -> ()
func.func @small(%a: !mixed, %b: !floats2, %c: !shorts2) -> !mixed attributes {fir.proc_attrs = #c} {
  %r = fir.call @small(%a, %b, %c) proc_attrs<bind_c> : (!mixed, !floats2, !shorts2) -> !mixed
  return %r : !mixed
}

// The first field is in the high bits of that integer.
//   short first_field(struct shorts2);
// CHECK-LABEL: func @first_field(%arg0: i32) -> (i16 {llvm.signext}) attributes
// CHECK-DAG: llvm.shl {{.*}}, %c16_
// CHECK-DAG: llvm.lshr {{.*}}, %c16_
// CHECK: call @first_field({{.*}} : (i32) -> (i16 {llvm.signext})
func.func @first_field(%a: !shorts2) -> i16 attributes {fir.proc_attrs = #c} {
  %i = fir.extract_value %a, [0 : index] : (!shorts2) -> i16
  %u = fir.undefined !shorts2
  %v = fir.insert_value %u, %i, [0 : index] : (!shorts2, i16) -> !shorts2
  %r = fir.call @first_field(%v) proc_attrs<bind_c> : (!shorts2) -> i16
  return %r : i16
}

// Any other size, however small, is a pointer to a copy.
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

// So is a complex of any size, a record that holds one, and a 16-byte real.
//   float _Complex complex(float _Complex, struct nested, long double);
// CHECK-LABEL: func @complex(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32, f32)>},
// CHECK-SAME: %arg1: !fir.ref<{{[^ ]+}}>, %arg2: !fir.ref<{{[^ ]+}}>, %arg3: !fir.ref<{{[^ ]+}}>) attributes
// CHECK: call @complex({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32, f32)>},
// CHECK-SAME: {{^}} !fir.ref<{{[^ ]+}}>, !fir.ref<{{[^ ]+}}>, !fir.ref<{{[^ ]+}}>) -> ()
func.func @complex(%a: complex<f32>, %b: !nested, %c: f128) -> complex<f32> attributes {fir.proc_attrs = #c} {
  %r = fir.call @complex(%a, %b, %c) proc_attrs<bind_c> : (complex<f32>, !nested, f128) -> complex<f32>
  return %r : complex<f32>
}

// A value keeps its form after the four FPRs are gone.
//   void no_registers(double, double, double, double, struct one_float);
// CHECK-LABEL: func @no_registers(%arg0: f64, %arg1: f64, %arg2: f64, %arg3: f64, %arg4: f32) attributes
// CHECK: call @no_registers({{.*}} : (f64, f64, f64, f64, f32) -> ()
func.func @no_registers(%a: f64, %b: f64, %c: f64, %d: f64, %e: !one_float) attributes {fir.proc_attrs = #c} {
  fir.call @no_registers(%a, %b, %c, %d, %e) proc_attrs<bind_c> : (f64, f64, f64, f64, !one_float) -> ()
  return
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
// CHECK-LABEL: func @string(%arg0: !fir.ref<{{[^ ]+}}>, %arg1: f64, %arg2: i64) {
// CHECK: call @string({{.*}} : (!fir.ref<{{[^ ]+}}>, f64, i64) -> ()
func.func @string(%a: !fir.boxchar<1>, %b: f64) {
  fir.call @string(%a, %b) : (!fir.boxchar<1>, f64) -> ()
  return
}
