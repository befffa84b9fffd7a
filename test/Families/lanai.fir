// Lanai: big-endian, with four registers that only inreg arguments get. The expected types are
// clang's for the C beside each rule. Each function calls itself, so it is both callee and caller.
// RUN: firabi-opt --target=lanai %s | %verified | FileCheck %s

#c = #fir.proc_attrs<bind_c>
!one_float = !fir.type<one_float{x:f32}>         // struct one_float { float x; };
!floats2 = !fir.type<floats2{x:f32,y:f32}>       // struct floats2 { float x, y; };
!empty = !fir.type<empty>                        // struct empty {};
!mixed = !fir.type<mixed{x:f32,n:i32}>           // struct mixed { float x; int n; };
!shorts3 = !fir.type<shorts3{i:i16,j:i16,k:i16}> // struct shorts3 { short i, j, k; };
!ints3 = !fir.type<ints3{i:i32,j:i32,k:i32}>     // struct ints3 { int i, j, k; };
!ints2 = !fir.type<ints2{i:i32,j:i32}>           // struct ints2 { int i, j; };
!large = !fir.type<large{n:!fir.array<20xi64>}>  // struct large { long long n[20]; };

// A record that fits the registers left is words, even one of a single real. Every record result is
// sret.
//   struct one_float one_field(struct one_float);
// CHECK-LABEL: func @one_field(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32)>},
// CHECK-SAME: %arg1: i32 {llvm.inreg}) attributes
// CHECK: call @one_field({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32)>},
// CHECK-SAME: {{^}} i32 {llvm.inreg}) -> ()
func.func @one_field(%a: !one_float) -> !one_float attributes {fir.proc_attrs = #c} {
  %r = fir.call @one_field(%a) proc_attrs<bind_c> : (!one_float) -> !one_float
  return %r : !one_float
}

// Reals have no rule of their own, and an empty record takes nothing.
//   void words(struct floats2, struct empty, struct mixed);
// CHECK-LABEL: func @words(%arg0: i32 {llvm.inreg}, %arg1: i32 {llvm.inreg}, %arg2: i32 {llvm.inreg},
// CHECK-SAME: %arg3: i32 {llvm.inreg}) attributes
// CHECK: call @words({{.*}} : (i32 {llvm.inreg}, i32 {llvm.inreg}, i32 {llvm.inreg}, i32 {llvm.inreg}) -> ()
func.func @words(%a: !floats2, %b: !empty, %c: !mixed) attributes {fir.proc_attrs = #c} {
  fir.call @words(%a, %b, %c) proc_attrs<bind_c> : (!floats2, !empty, !mixed) -> ()
  return
}

// A short last word is in the high bits, and no byte past the record is touched.
//   void short_last(struct shorts3, struct shorts3 *);
// CHECK-LABEL: func @short_last(%arg0: i32 {llvm.inreg}, %arg1: i32 {llvm.inreg},
// CHECK-SAME: %arg2: !fir.ref<{{[^ ]+}}> {llvm.inreg}) attributes
// CHECK-DAG: llvm.load {{.*}} -> i16
// CHECK-DAG: llvm.store {{.*}} : i16,
// CHECK-DAG: llvm.shl {{.*}}, %c16_
// CHECK-DAG: llvm.lshr {{.*}}, %c16_
// CHECK: call @short_last({{.*}} : (i32 {llvm.inreg}, i32 {llvm.inreg}, !fir.ref<{{[^ ]+}}> {llvm.inreg}) -> ()
func.func @short_last(%a: !shorts3, %p: !fir.ref<!shorts3>) attributes {fir.proc_attrs = #c} {
  %v = fir.load %p : !fir.ref<!shorts3>
  fir.store %a to %p : !fir.ref<!shorts3>
  fir.call @short_last(%v, %p) proc_attrs<bind_c> : (!shorts3, !fir.ref<!shorts3>) -> ()
  return
}

// A record that does not fit is byval, and no later argument gets a register.
//   void no_registers(struct ints3, struct ints2, int);
// CHECK-LABEL: func @no_registers(%arg0: i32 {llvm.inreg}, %arg1: i32 {llvm.inreg}, %arg2: i32 {llvm.inreg},
// CHECK-SAME: %arg3: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(i32, i32)>},
// CHECK-SAME: %arg4: i32) attributes
// CHECK: call @no_registers({{.*}} : (i32 {llvm.inreg}, i32 {llvm.inreg}, i32 {llvm.inreg},
// CHECK-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(i32, i32)>}, i32) -> ()
func.func @no_registers(%a: !ints3, %b: !ints2, %c: i32) attributes {fir.proc_attrs = #c} {
  fir.call @no_registers(%a, %b, %c) proc_attrs<bind_c> : (!ints3, !ints2, i32) -> ()
  return
}

// LLVM copies a byval argument, so the caller does not.
//   struct large memory(struct large, struct large *);
// CHECK-LABEL: func @memory(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<20 x i64>)>},
// CHECK-SAME: %arg1: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(array<20 x i64>)>},
// CHECK-SAME: %arg2: !fir.ref<{{[^ ]+}}>) attributes
// CHECK-NOT: llvm.intr.memcpy
// CHECK: call @memory({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<20 x i64>)>},
// CHECK-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(array<20 x i64>)>},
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
// CHECK-SAME: %arg1: i32 {llvm.inreg}, %arg2: i32 {llvm.inreg},
// CHECK-SAME: %arg3: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(f64, f64)>}) attributes
// CHECK: call @complex({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32, f32)>},
// CHECK-SAME: {{^}} i32 {llvm.inreg}, i32 {llvm.inreg},
// CHECK-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(f64, f64)>}) -> ()
func.func @complex(%a: complex<f32>, %b: complex<f64>) -> complex<f32> attributes {fir.proc_attrs = #c} {
  %r = fir.call @complex(%a, %b) proc_attrs<bind_c> : (complex<f32>, complex<f64>) -> complex<f32>
  return %r : complex<f32>
}

// A character is not extended in a register, but is as a result.
//   char character(char);
// CHECK-LABEL: func @character(%arg0: i8 {llvm.inreg}) -> (i8 {llvm.signext}) attributes
// CHECK: call @character({{.*}} : (i8 {llvm.inreg}) -> (i8 {llvm.signext})
func.func @character(%a: !fir.char<1>) -> !fir.char<1> attributes {fir.proc_attrs = #c} {
  %r = fir.call @character(%a) proc_attrs<bind_c> : (!fir.char<1>) -> !fir.char<1>
  return %r : !fir.char<1>
}

// A string's length follows all other arguments, and takes a register if one is left.
//   void string(char *, double, ptrdiff_t);
// CHECK-LABEL: func @string(%arg0: !fir.ref<{{[^ ]+}}> {llvm.inreg}, %arg1: f64 {llvm.inreg},
// CHECK-SAME: %arg2: i32 {llvm.inreg}) {
// CHECK: call @string({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.inreg}, f64 {llvm.inreg}, i32 {llvm.inreg}) -> ()
func.func @string(%a: !fir.boxchar<1>, %b: f64) {
  fir.call @string(%a, %b) : (!fir.boxchar<1>, f64) -> ()
  return
}
