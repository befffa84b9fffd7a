// MIPS N64: arguments lie in 8-byte slots, and each of the first eight has a GPR and an FPR. The
// expected types are clang's for the C beside each rule. Each function calls itself, so it is both
// callee and caller.
// RUN: firabi-opt --target=mips64el-linux-gnuabi64 %s | %verified | FileCheck %s

#c = #fir.proc_attrs<bind_c>
!one_float = !fir.type<one_float{x:f32}>         // struct one_float { float x; };
!one_double = !fir.type<one_double{x:f64}>       // struct one_double { double x; };
!floats2 = !fir.type<floats2{x:f32,y:f32}>       // struct floats2 { float x, y; };
!tagged = !fir.type<tagged{x:f64,n:i32}>         // struct tagged { double x; int n; };
!mixed = !fir.type<mixed{x:f32,n:i32}>           // struct mixed { float x; int n; };
!nested = !fir.type<nested{z:complex<f64>}>      // struct nested { double _Complex z; };
!ints3 = !fir.type<ints3{i:i32,j:i32,k:i32}>     // struct ints3 { int i, j, k; };
!one_quad = !fir.type<one_quad{x:f128}>          // struct one_quad { long double x; };
!longs3 = !fir.type<longs3{n:!fir.array<3xi64>}> // struct longs3 { long long n[3]; };

// A record of one real is returned in an FPR. As an argument, only a double gets one.
//   struct one_float one_field(struct one_float, struct one_double);
// CHECK-LABEL: func @one_field(%arg0: i32 {llvm.inreg},
// CHECK-SAME: %arg1: f64 {llvm.inreg}) -> (!llvm.struct<(f32)> {llvm.inreg}) attributes
// CHECK: call @one_field({{.*}} : (i32 {llvm.inreg}, f64 {llvm.inreg}) -> (!llvm.struct<(f32)> {llvm.inreg})
func.func @one_field(%a: !one_float, %b: !one_double) -> !one_float attributes {fir.proc_attrs = #c} {
  %r = fir.call @one_field(%a, %b) proc_attrs<bind_c> : (!one_float, !one_double) -> !one_float
  return %r : !one_float
}

// A record of two reals is returned in two FPRs. Two floats share a slot, and so a GPR.
//   struct floats2 two_reals(struct floats2, struct tagged);
// CHECK-LABEL: func @two_reals(%arg0: i64 {llvm.inreg}, %arg1: f64 {llvm.inreg},
// CHECK-SAME: %arg2: i64 {llvm.inreg}) -> (!llvm.struct<(f32, f32)> {llvm.inreg}) attributes
// CHECK: call @two_reals({{.*}} : (i64 {llvm.inreg}, f64 {llvm.inreg},
// CHECK-SAME: {{^}} i64 {llvm.inreg}) -> (!llvm.struct<(f32, f32)> {llvm.inreg})
func.func @two_reals(%a: !floats2, %b: !tagged) -> !floats2 attributes {fir.proc_attrs = #c} {
  %r = fir.call @two_reals(%a, %b) proc_attrs<bind_c> : (!floats2, !tagged) -> !floats2
  return %r : !floats2
}

// Any other result of up to 16 bytes is integers. So is a double that is not a direct field.
//   struct mixed integers(struct mixed, struct nested);
// CHECK-LABEL: func @integers(%arg0: i64 {llvm.inreg}, %arg1: i64 {llvm.inreg},
// CHECK-SAME: %arg2: i64 {llvm.inreg}) -> (!llvm.struct<(i64)> {llvm.inreg}) attributes
// CHECK: call @integers({{.*}} : (i64 {llvm.inreg}, i64 {llvm.inreg},
// CHECK-SAME: {{^}} i64 {llvm.inreg}) -> (!llvm.struct<(i64)> {llvm.inreg})
func.func @integers(%a: !mixed, %b: !nested) -> !mixed attributes {fir.proc_attrs = #c} {
  %r = fir.call @integers(%a, %b) proc_attrs<bind_c> : (!mixed, !nested) -> !mixed
  return %r : !mixed
}

// A short last slot is an integer of just its size, so no byte past the record is touched.
//   void short_last(struct ints3, struct ints3 *);
// CHECK-LABEL: func @short_last(%arg0: i64 {llvm.inreg}, %arg1: i32 {llvm.inreg},
// CHECK-SAME: %arg2: !fir.ref<{{[^ ]+}}>) attributes
// CHECK-DAG: llvm.load {{.*}} -> i32
// CHECK-DAG: llvm.store {{.*}} : i32,
// CHECK: call @short_last({{.*}} : (i64 {llvm.inreg}, i32 {llvm.inreg}, !fir.ref<{{[^ ]+}}>) -> ()
func.func @short_last(%a: !ints3, %p: !fir.ref<!ints3>) attributes {fir.proc_attrs = #c} {
  %v = fir.load %p : !fir.ref<!ints3>
  fir.store %a to %p : !fir.ref<!ints3>
  fir.call @short_last(%v, %p) proc_attrs<bind_c> : (!ints3, !fir.ref<!ints3>) -> ()
  return
}

// A record aligned to 16 skips an odd slot.
//   void even_slot(long long, struct one_quad);
// CHECK-LABEL: func @even_slot(%arg0: i64 {llvm.signext}, %arg1: i64, %arg2: i64 {llvm.inreg},
// CHECK-SAME: %arg3: i64 {llvm.inreg}) attributes
// CHECK: call @even_slot({{.*}} : (i64 {llvm.signext}, i64, i64 {llvm.inreg}, i64 {llvm.inreg}) -> ()
func.func @even_slot(%a: i64, %b: !one_quad) attributes {fir.proc_attrs = #c} {
  fir.call @even_slot(%a, %b) proc_attrs<bind_c> : (i64, !one_quad) -> ()
  return
}

// A result over 16 bytes is sret. An argument of any size is slots, which go on past the registers.
//   struct longs3 large(struct longs3, struct longs3, struct longs3);
// CHECK-LABEL: func @large(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<3 x i64>)>},
// CHECK-SAME: %arg1: i64 {llvm.inreg}, %arg2: i64 {llvm.inreg}, %arg3: i64 {llvm.inreg}, %arg4: i64 {llvm.inreg},
// CHECK-SAME: %arg5: i64 {llvm.inreg}, %arg6: i64 {llvm.inreg}, %arg7: i64 {llvm.inreg}, %arg8: i64 {llvm.inreg},
// CHECK-SAME: %arg9: i64 {llvm.inreg}) attributes
// CHECK: call @large({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<3 x i64>)>},
// CHECK-SAME: {{^}} i64 {llvm.inreg}, i64 {llvm.inreg}, i64 {llvm.inreg}, i64 {llvm.inreg}, i64 {llvm.inreg},
// CHECK-SAME: {{^}} i64 {llvm.inreg}, i64 {llvm.inreg}, i64 {llvm.inreg}, i64 {llvm.inreg}) -> ()
func.func @large(%a: !longs3, %b: !longs3, %c: !longs3) -> !longs3 attributes {fir.proc_attrs = #c} {
  %r = fir.call @large(%a, %b, %c) proc_attrs<bind_c> : (!longs3, !longs3, !longs3) -> !longs3
  return %r : !longs3
}

// A complex is two separate reals.
//   float _Complex complex(float _Complex, double _Complex);
// CHECK-LABEL: func @complex(%arg0: f32 {llvm.inreg}, %arg1: f32 {llvm.inreg}, %arg2: f64 {llvm.inreg},
// CHECK-SAME: %arg3: f64 {llvm.inreg}) -> !llvm.struct<(f32, f32)> attributes
// CHECK: call @complex({{.*}} : (f32 {llvm.inreg}, f32 {llvm.inreg}, f64 {llvm.inreg},
// CHECK-SAME: {{^}} f64 {llvm.inreg}) -> !llvm.struct<(f32, f32)>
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

// A string's length follows all other arguments. clang marks it signext, which changes nothing at
// 64 bits, so either form passes.
//   void string(char *, double, ptrdiff_t);
// CHECK-LABEL: func @string(%arg0: !fir.ref<{{[^ ]+}}>, %arg1: f64, %arg2: i64{{( .llvm.signext.)?}}) {
// CHECK: call @string({{.*}} : (!fir.ref<{{[^ ]+}}>, f64, i64{{( .llvm.signext.)?}}) -> ()
func.func @string(%a: !fir.boxchar<1>, %b: f64) {
  fir.call @string(%a, %b) : (!fir.boxchar<1>, f64) -> ()
  return
}
