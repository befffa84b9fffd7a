// SPARC: V9 lays a record out in 8-byte slots, and V8 passes every record in memory. The expected
// types are clang's for the C beside each rule. Each function calls itself, so it is both callee
// and caller.
// RUN: firabi-opt --target=sparc64-linux-gnu %s | %verified | FileCheck %s --check-prefixes=CHECK,V9
// RUN: firabi-opt --target=sparc-linux-gnu %s | %verified | FileCheck %s --check-prefixes=CHECK,V8

#c = #fir.proc_attrs<bind_c>
!one_float = !fir.type<one_float{x:f32}>           // struct one_float { float x; };
!mixed = !fir.type<mixed{x:f32,n:i32}>             // struct mixed { float x; int n; };
!nested = !fir.type<nested{z:complex<f64>}>        // struct nested { double _Complex z; };
!floats4 = !fir.type<floats4{x:!fir.array<4xf32>}> // struct floats4 { float x[4]; };
!ints3 = !fir.type<ints3{i:i32,j:i32,k:i32}>       // struct ints3 { int i, j, k; };
!longs3 = !fir.type<longs3{n:!fir.array<3xi64>}>   // struct longs3 { long long n[3]; };
!one_quad = !fir.type<one_quad{x:f128}>            // struct one_quad { long double x; };
!large = !fir.type<large{n:!fir.array<20xi64>}>    // struct large { long long n[20]; };

// On V9 a lone float is the left half of its slot, and an integer fills the rest. inreg packs the
// two.
//   struct one_float one_field(struct one_float);
// V9-LABEL: func @one_field(%arg0: f32 {llvm.inreg},
// V9-SAME: %arg1: i32 {llvm.inreg}) -> (!llvm.struct<(f32, i32)> {llvm.inreg}) attributes
// V9: call @one_field({{.*}} : (f32 {llvm.inreg}, i32 {llvm.inreg}) -> (!llvm.struct<(f32, i32)> {llvm.inreg})
// V8-LABEL: func @one_field(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32)>},
// V8-SAME: %arg1: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(f32)>}) attributes
// V8: call @one_field({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32)>},
// V8-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(f32)>}) -> ()
func.func @one_field(%a: !one_float) -> !one_float attributes {fir.proc_attrs = #c} {
  %r = fir.call @one_field(%a) proc_attrs<bind_c> : (!one_float) -> !one_float
  return %r : !one_float
}

// On V9 each aligned real takes an FPR, however it nests, and all else takes GPRs.
//   struct mixed mixed(struct mixed, struct nested);
// V9-LABEL: func @mixed(%arg0: f32 {llvm.inreg}, %arg1: i32 {llvm.inreg}, %arg2: f64,
// V9-SAME: %arg3: f64) -> (!llvm.struct<(f32, i32)> {llvm.inreg}) attributes
// V9: call @mixed({{.*}} : (f32 {llvm.inreg}, i32 {llvm.inreg}, f64,
// V9-SAME: {{^}} f64) -> (!llvm.struct<(f32, i32)> {llvm.inreg})
// V8-LABEL: func @mixed(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32, i32)>},
// V8-SAME: %arg1: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(f32, i32)>},
// V8-SAME: %arg2: !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.byval = !llvm.struct<(struct<(f64, f64)>)>}) attributes
// V8: call @mixed({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32, i32)>},
// V8-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(f32, i32)>},
// V8-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.byval = !llvm.struct<(struct<(f64, f64)>)>}) -> ()
func.func @mixed(%a: !mixed, %b: !nested) -> !mixed attributes {fir.proc_attrs = #c} {
  %r = fir.call @mixed(%a, %b) proc_attrs<bind_c> : (!mixed, !nested) -> !mixed
  return %r : !mixed
}

// On V9 reals in an array count as integers.
//   void array(struct floats4);
// V9-LABEL: func @array(%arg0: i64, %arg1: i64) attributes
// V9: call @array({{.*}} : (i64, i64) -> ()
func.func @array(%a: !floats4) attributes {fir.proc_attrs = #c} {
  fir.call @array(%a) proc_attrs<bind_c> : (!floats4) -> ()
  return
}

// On V9 a record is left-justified, so a short last slot is in the high bits.
//   void short_last(struct ints3, struct ints3 *);
// V9-LABEL: func @short_last(%arg0: i64, %arg1: i64, %arg2: !fir.ref<{{[^ ]+}}>) attributes
// V8-LABEL: func @short_last(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(i32, i32, i32)>},
// V8-SAME: %arg1: !fir.ref<{{[^ ]+}}>) attributes
// V9-DAG: llvm.load {{.*}} -> i32
// V9-DAG: llvm.store {{.*}} : i32,
// V9-DAG: llvm.shl {{.*}}, %c32_
// V9-DAG: llvm.lshr {{.*}}, %c32_
// V9: call @short_last({{.*}} : (i64, i64, !fir.ref<{{[^ ]+}}>) -> ()
// V8: call @short_last({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(i32, i32, i32)>},
// V8-SAME: {{^}} !fir.ref<{{[^ ]+}}>) -> ()
func.func @short_last(%a: !ints3, %p: !fir.ref<!ints3>) attributes {fir.proc_attrs = #c} {
  %v = fir.load %p : !fir.ref<!ints3>
  fir.store %a to %p : !fir.ref<!ints3>
  fir.call @short_last(%v, %p) proc_attrs<bind_c> : (!ints3, !fir.ref<!ints3>) -> ()
  return
}

// V9 returns up to 32 bytes in registers, but passes only up to 16.
//   struct longs3 wide_result(struct longs3);
// V9-LABEL: func @wide_result(%arg0: !fir.ref<{{[^ ]+}}>) -> !llvm.struct<(i64, i64, i64)> attributes
// V9: call @wide_result({{.*}} : (!fir.ref<{{[^ ]+}}>) -> !llvm.struct<(i64, i64, i64)>
// V8-LABEL: func @wide_result(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<3 x i64>)>},
// V8-SAME: %arg1: !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.byval = !llvm.struct<(array<3 x i64>)>}) attributes
// V8: call @wide_result({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<3 x i64>)>},
// V8-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.byval = !llvm.struct<(array<3 x i64>)>}) -> ()
func.func @wide_result(%a: !longs3) -> !longs3 attributes {fir.proc_attrs = #c} {
  %r = fir.call @wide_result(%a) proc_attrs<bind_c> : (!longs3) -> !longs3
  return %r : !longs3
}

// On V9 a record aligned to 16 skips an odd slot.
//   void even_slot(long long, struct one_quad);
// V9-LABEL: func @even_slot(%arg0: i64, %arg1: i64, %arg2: f128) attributes
// V9: call @even_slot({{.*}} : (i64, i64, f128) -> ()
func.func @even_slot(%a: i64, %b: !one_quad) attributes {fir.proc_attrs = #c} {
  fir.call @even_slot(%a, %b) proc_attrs<bind_c> : (i64, !one_quad) -> ()
  return
}

// A large result is sret. A large argument is a pointer to a copy, which LLVM makes on V8.
//   struct large memory(struct large, struct large *);
// V9-LABEL: func @memory(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<20 x i64>)>},
// V9-SAME: %arg1: !fir.ref<{{[^ ]+}}>, %arg2: !fir.ref<{{[^ ]+}}>) attributes
// V8-LABEL: func @memory(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<20 x i64>)>},
// V8-SAME: %arg1: !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.byval = !llvm.struct<(array<20 x i64>)>},
// V8-SAME: %arg2: !fir.ref<{{[^ ]+}}>) attributes
// V9: llvm.intr.memcpy{{.*}}, %c160_
// V8-NOT: llvm.intr.memcpy
// V9: call @memory({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<20 x i64>)>},
// V9-SAME: {{^}} !fir.ref<{{[^ ]+}}>, !fir.ref<{{[^ ]+}}>) -> ()
// V8: call @memory({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<20 x i64>)>},
// V8-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.byval = !llvm.struct<(array<20 x i64>)>},
// V8-SAME: {{^}} !fir.ref<{{[^ ]+}}>) -> ()
// CHECK: llvm.intr.memcpy{{.*}}, %c160_
func.func @memory(%a: !large, %p: !fir.ref<!large>) -> !large attributes {fir.proc_attrs = #c} {
  %v = fir.load %p : !fir.ref<!large>
  %r = fir.call @memory(%v, %p) proc_attrs<bind_c> : (!large, !fir.ref<!large>) -> !large
  fir.store %r to %p : !fir.ref<!large>
  return %a : !large
}

// A complex is a record of two reals, but V8 returns it in registers.
//   float _Complex complex(float _Complex, double _Complex);
// V9-LABEL: func @complex(%arg0: f32 {llvm.inreg}, %arg1: f32 {llvm.inreg}, %arg2: f64,
// V9-SAME: %arg3: f64) -> (!llvm.struct<(f32, f32)> {llvm.inreg}) attributes
// V9: call @complex({{.*}} : (f32 {llvm.inreg}, f32 {llvm.inreg}, f64,
// V9-SAME: {{^}} f64) -> (!llvm.struct<(f32, f32)> {llvm.inreg})
// V8-LABEL: func @complex(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(f32, f32)>},
// V8-SAME: %arg1: !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.byval = !llvm.struct<(f64, f64)>}) -> !llvm.struct<(f32, f32)> attributes
// V8: call @complex({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(f32, f32)>},
// V8-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.byval = !llvm.struct<(f64, f64)>}) -> !llvm.struct<(f32, f32)>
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
// V9-LABEL: func @string(%arg0: !fir.ref<{{[^ ]+}}>, %arg1: f64, %arg2: i64) {
// V9: call @string({{.*}} : (!fir.ref<{{[^ ]+}}>, f64, i64) -> ()
// V8-LABEL: func @string(%arg0: !fir.ref<{{[^ ]+}}>, %arg1: f64, %arg2: i32) {
// V8: call @string({{.*}} : (!fir.ref<{{[^ ]+}}>, f64, i32) -> ()
func.func @string(%a: !fir.boxchar<1>, %b: f64) {
  fir.call @string(%a, %b) : (!fir.boxchar<1>, f64) -> ()
  return
}
