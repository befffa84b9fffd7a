// AIX, in 32 and 64 bits: every record is in memory, and LLVM moves its first words to GPRs. The
// expected types are clang's for the C beside each rule. Each function calls itself, so it is both
// callee and caller.
// RUN: firabi-opt --target=powerpc-ibm-aix %s | %verified | FileCheck %s --check-prefixes=CHECK,W32
// RUN: firabi-opt --target=powerpc64-ibm-aix %s | %verified | FileCheck %s --check-prefixes=CHECK,W64

#c = #fir.proc_attrs<bind_c>
!one_float = !fir.type<one_float{x:f32}>                  // struct one_float { float x; };
!doubles2 = !fir.type<doubles2{x:f64,y:f64}>              // struct doubles2 { double x, y; };
!chars3 = !fir.type<chars3{s:!fir.array<3x!fir.char<1>>}> // struct chars3 { char s[3]; };
!power = !fir.type<power{x:f64,n:i32}>                    // struct power { double x; int n; };
!large = !fir.type<large{n:!fir.array<20xi64>}>           // struct large { long long n[20]; };

// Even a record of one field is sret as a result. As an argument it is byval, aligned to a word.
//   struct one_float one_field(struct one_float);
// W32-LABEL: func @one_field(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32)>},
// W32-SAME: %arg1: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(f32)>}) attributes
// W32: call @one_field({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32)>},
// W32-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(f32)>}) -> ()
// W64-LABEL: func @one_field(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32)>},
// W64-SAME: %arg1: !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.byval = !llvm.struct<(f32)>}) attributes
// W64: call @one_field({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32)>},
// W64-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.byval = !llvm.struct<(f32)>}) -> ()
func.func @one_field(%a: !one_float) -> !one_float attributes {fir.proc_attrs = #c} {
  %r = fir.call @one_field(%a) proc_attrs<bind_c> : (!one_float) -> !one_float
  return %r : !one_float
}

// So is an aggregate of reals, or one of an odd size: LLVM left-justifies it.
//   void records(struct doubles2, struct chars3);
// W32-LABEL: func @records(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(f64, f64)>},
// W32-SAME: %arg1: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(array<3 x i8>)>}) attributes
// W32: call @records({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(f64, f64)>},
// W32-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(array<3 x i8>)>}) -> ()
// W64-LABEL: func @records(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.byval = !llvm.struct<(f64, f64)>},
// W64-SAME: %arg1: !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.byval = !llvm.struct<(array<3 x i8>)>}) attributes
// W64: call @records({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.byval = !llvm.struct<(f64, f64)>},
// W64-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.byval = !llvm.struct<(array<3 x i8>)>}) -> ()
func.func @records(%a: !doubles2, %b: !chars3) attributes {fir.proc_attrs = #c} {
  fir.call @records(%a, %b) proc_attrs<bind_c> : (!doubles2, !chars3) -> ()
  return
}

// A double is aligned to 4, but a record that starts with one is padded to a multiple of 8.
//   void power(struct power);
// W32-LABEL: func @power(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(f64, i32, array<4 x i8>)>}) attributes
// W32: call @power({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(f64, i32, array<4 x i8>)>}) -> ()
// W64-LABEL: func @power(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.byval = !llvm.struct<(f64, i32, array<4 x i8>)>}) attributes
// W64: call @power({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.byval = !llvm.struct<(f64, i32, array<4 x i8>)>}) -> ()
func.func @power(%a: !power) attributes {fir.proc_attrs = #c} {
  fir.call @power(%a) proc_attrs<bind_c> : (!power) -> ()
  return
}

// LLVM copies a byval argument, so the caller does not.
//   struct large memory(struct large, struct large *);
// W32-LABEL: func @memory(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<20 x i64>)>},
// W32-SAME: %arg1: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(array<20 x i64>)>},
// W32-SAME: %arg2: !fir.ref<{{[^ ]+}}>) attributes
// W64-LABEL: func @memory(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<20 x i64>)>},
// W64-SAME: %arg1: !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.byval = !llvm.struct<(array<20 x i64>)>},
// W64-SAME: %arg2: !fir.ref<{{[^ ]+}}>) attributes
// CHECK-NOT: llvm.intr.memcpy
// W32: call @memory({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<20 x i64>)>},
// W32-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(array<20 x i64>)>},
// W32-SAME: {{^}} !fir.ref<{{[^ ]+}}>) -> ()
// W64: call @memory({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<20 x i64>)>},
// W64-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.byval = !llvm.struct<(array<20 x i64>)>},
// W64-SAME: {{^}} !fir.ref<{{[^ ]+}}>) -> ()
// CHECK: llvm.intr.memcpy{{.*}}, %c160_
func.func @memory(%a: !large, %p: !fir.ref<!large>) -> !large attributes {fir.proc_attrs = #c} {
  %v = fir.load %p : !fir.ref<!large>
  %r = fir.call @memory(%v, %p) proc_attrs<bind_c> : (!large, !fir.ref<!large>) -> !large
  fir.store %r to %p : !fir.ref<!large>
  return %a : !large
}

// A complex is two separate reals.
//   float _Complex complex(float _Complex, double _Complex);
// CHECK-LABEL: func @complex(%arg0: f32, %arg1: f32, %arg2: f64, %arg3: f64) -> !llvm.struct<(f32, f32)> attributes
// CHECK: call @complex({{.*}} : (f32, f32, f64, f64) -> !llvm.struct<(f32, f32)>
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
// W32-LABEL: func @string(%arg0: !fir.ref<{{[^ ]+}}>, %arg1: f64, %arg2: i32) {
// W32: call @string({{.*}} : (!fir.ref<{{[^ ]+}}>, f64, i32) -> ()
// W64-LABEL: func @string(%arg0: !fir.ref<{{[^ ]+}}>, %arg1: f64, %arg2: i64) {
// W64: call @string({{.*}} : (!fir.ref<{{[^ ]+}}>, f64, i64) -> ()
func.func @string(%a: !fir.boxchar<1>, %b: f64) {
  fir.call @string(%a, %b) : (!fir.boxchar<1>, f64) -> ()
  return
}
