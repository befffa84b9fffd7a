// 32-bit PowerPC System V: every aggregate is in memory, so none is split, shifted or short of
// registers. The expected types are clang's for the C beside each rule. Each function calls itself,
// so it is both callee and caller.
// RUN: firabi-opt --target=powerpc-linux-gnu %s | %verified | FileCheck %s

#c = #fir.proc_attrs<bind_c>
!one_float = !fir.type<one_float{x:f32}>                  // struct one_float { float x; };
!one_short = !fir.type<one_short{n:i16}>                  // struct one_short { short n; };
!doubles2 = !fir.type<doubles2{x:f64,y:f64}>              // struct doubles2 { double x, y; };
!mixed = !fir.type<mixed{x:f32,n:i32}>                    // struct mixed { float x; int n; };
!chars3 = !fir.type<chars3{s:!fir.array<3x!fir.char<1>>}> // struct chars3 { char s[3]; };
!large = !fir.type<large{n:!fir.array<20xi64>}>           // struct large { long long n[20]; };

// Even a record of one field is sret as a result and byval as an argument.
//   struct one_float one_field(struct one_float, struct one_short);
// CHECK-LABEL: func @one_field(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32)>},
// CHECK-SAME: %arg1: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(f32)>},
// CHECK-SAME: %arg2: !fir.ref<{{[^ ]+}}> {llvm.align = 2 : i32, llvm.byval = !llvm.struct<(i16)>}) attributes
// CHECK: call @one_field({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32)>},
// CHECK-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(f32)>},
// CHECK-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 2 : i32, llvm.byval = !llvm.struct<(i16)>}) -> ()
func.func @one_field(%a: !one_float, %b: !one_short) -> !one_float attributes {fir.proc_attrs = #c} {
  %r = fir.call @one_field(%a, %b) proc_attrs<bind_c> : (!one_float, !one_short) -> !one_float
  return %r : !one_float
}

// So is an aggregate of reals, or one of an odd size.
//   void records(struct doubles2, struct mixed, struct chars3);
// CHECK-LABEL: func @records(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.byval = !llvm.struct<(f64, f64)>},
// CHECK-SAME: %arg1: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(f32, i32)>},
// CHECK-SAME: %arg2: !fir.ref<{{[^ ]+}}> {llvm.align = 1 : i32, llvm.byval = !llvm.struct<(array<3 x i8>)>}) attributes
// CHECK: call @records({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.byval = !llvm.struct<(f64, f64)>},
// CHECK-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(f32, i32)>},
// CHECK-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 1 : i32, llvm.byval = !llvm.struct<(array<3 x i8>)>}) -> ()
func.func @records(%a: !doubles2, %b: !mixed, %c: !chars3) attributes {fir.proc_attrs = #c} {
  fir.call @records(%a, %b, %c) proc_attrs<bind_c> : (!doubles2, !mixed, !chars3) -> ()
  return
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

// A complex is a record. Here clang differs from GCC, which uses GPRs.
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
