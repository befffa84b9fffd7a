// 32-bit x86: Linux and MSVC pass arguments on the stack, and Intel's MCU has three registers for
// them. The expected types are clang's for the C beside each rule. Each function calls itself, so
// it is both callee and caller.
// RUN: firabi-opt --target=i686-linux-gnu %s | %verified | FileCheck %s --check-prefixes=CHECK,LINUX,STACK
// RUN: firabi-opt --target=i686-pc-windows-msvc %s | %verified | FileCheck %s --check-prefixes=CHECK,MSVC,STACK
// RUN: firabi-opt --target=i386-pc-elfiamcu %s | %verified | FileCheck %s --check-prefixes=CHECK,MCU

#c = #fir.proc_attrs<bind_c>
!one_float = !fir.type<one_float{x:f32}>                           // struct one_float { float x; };
!mixed = !fir.type<mixed{x:f32,n:i32}>                             // struct mixed { float x; int n; };
!floats3 = !fir.type<floats3{x:f32,y:f32,z:f32}>                   // struct floats3 { float x, y, z; };
!nested = !fir.type<nested{z:complex<f64>}>                        // struct nested { double _Complex z; };
!shorts3 = !fir.type<shorts3{i:i16,j:i16,k:i16}>                   // struct shorts3 { short i, j, k; };
!odd = !fir.type<odd{s:!fir.array<3x!fir.char<1>>,c:!fir.char<1>}> // struct odd { char s[3]; char c; };
!ints2 = !fir.type<ints2{i:i32,j:i32}>                             // struct ints2 { int i, j; };
!one_short = !fir.type<one_short{n:i16}>                           // struct one_short { short n; };
!large = !fir.type<large{n:!fir.array<20xi64>}>                    // struct large { long long n[20]; };

// Linux returns every record in memory. MSVC returns one float as an integer, and the MCU as a
// float.
//   struct one_float one_field(struct one_float);
// LINUX-LABEL: func @one_field(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32)>},
// LINUX-SAME: %arg1: f32) attributes
// LINUX: call @one_field({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32)>},
// LINUX-SAME: {{^}} f32) -> ()
// MSVC-LABEL: func @one_field(%arg0: f32) -> i32 attributes
// MSVC: call @one_field({{.*}} : (f32) -> i32
// MCU-LABEL: func @one_field(%arg0: i32) -> f32 attributes
// MCU: call @one_field({{.*}} : (i32) -> f32
func.func @one_field(%a: !one_float) -> !one_float attributes {fir.proc_attrs = #c} {
  %r = fir.call @one_field(%a) proc_attrs<bind_c> : (!one_float) -> !one_float
  return %r : !one_float
}

// On the stack, up to 16 bytes of 4- and 8-byte fields go field by field. The MCU puts up to 8
// bytes in registers, as words. It and MSVC return 8 bytes in eax and edx.
//   struct mixed mixed(struct mixed);
// LINUX-LABEL: func @mixed(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32, i32)>},
// LINUX-SAME: %arg1: f32, %arg2: i32) attributes
// LINUX: call @mixed({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32, i32)>},
// LINUX-SAME: {{^}} f32, i32) -> ()
// MSVC-LABEL: func @mixed(%arg0: f32, %arg1: i32) -> i64 attributes
// MSVC: call @mixed({{.*}} : (f32, i32) -> i64
// MCU-LABEL: func @mixed(%arg0: i32, %arg1: i32) -> i64 attributes
// MCU: call @mixed({{.*}} : (i32, i32) -> i64
func.func @mixed(%a: !mixed) -> !mixed attributes {fir.proc_attrs = #c} {
  %r = fir.call @mixed(%a) proc_attrs<bind_c> : (!mixed) -> !mixed
  return %r : !mixed
}

// Reals have no rule of their own. While the MCU has a register left, a record that is too large
// for registers is byval.
//   void reals(struct floats3, struct nested);
// STACK-LABEL: func @reals(%arg0: f32, %arg1: f32, %arg2: f32, %arg3: f64, %arg4: f64) attributes
// STACK: call @reals({{.*}} : (f32, f32, f32, f64, f64) -> ()
// MCU-LABEL: func @reals(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(f32, f32, f32)>},
// MCU-SAME: %arg1: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(struct<(f64, f64)>)>}) attributes
// MCU: call @reals({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(f32, f32, f32)>},
// MCU-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(struct<(f64, f64)>)>}) -> ()
func.func @reals(%a: !floats3, %b: !nested) attributes {fir.proc_attrs = #c} {
  fir.call @reals(%a, %b) proc_attrs<bind_c> : (!floats3, !nested) -> ()
  return
}

// A record with narrower fields is byval on the stack. On the MCU its last word is short, and no
// byte past the record is touched.
//   void short_last(struct shorts3, struct shorts3 *);
// STACK-LABEL: func @short_last(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(i16, i16, i16)>},
// STACK-SAME: %arg1: !fir.ref<{{[^ ]+}}>) attributes
// MCU-LABEL: func @short_last(%arg0: i32, %arg1: i32, %arg2: !fir.ref<{{[^ ]+}}>) attributes
// MCU-DAG: llvm.load {{.*}} -> i16
// MCU-DAG: llvm.store {{.*}} : i16,
// STACK: call @short_last({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(i16, i16, i16)>},
// STACK-SAME: {{^}} !fir.ref<{{[^ ]+}}>) -> ()
// MCU: call @short_last({{.*}} : (i32, i32, !fir.ref<{{[^ ]+}}>) -> ()
func.func @short_last(%a: !shorts3, %p: !fir.ref<!shorts3>) attributes {fir.proc_attrs = #c} {
  %v = fir.load %p : !fir.ref<!shorts3>
  fir.store %a to %p : !fir.ref<!shorts3>
  fir.call @short_last(%v, %p) proc_attrs<bind_c> : (!shorts3, !fir.ref<!shorts3>) -> ()
  return
}

// MSVC returns a record in memory if a member has an odd size.
//   struct odd odd_member(int);
// STACK-LABEL: func @odd_member(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 1 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<3 x i8>, i8)>},
// STACK-SAME: %arg1: i32) attributes
// STACK: call @odd_member({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 1 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<3 x i8>, i8)>},
// STACK-SAME: {{^}} i32) -> ()
// MCU-LABEL: func @odd_member(%arg0: i32) -> i32 attributes
// MCU: call @odd_member({{.*}} : (i32) -> i32
func.func @odd_member(%a: i32) -> !odd attributes {fir.proc_attrs = #c} {
  %r = fir.call @odd_member(%a) proc_attrs<bind_c> : (i32) -> !odd
  return %r : !odd
}

// The MCU never splits a record between registers and the stack. A later, smaller one may still
// fit.
//   void no_registers(struct ints2, struct ints2, struct one_short, struct mixed);
// STACK-LABEL: func @no_registers(%arg0: i32, %arg1: i32, %arg2: i32, %arg3: i32,
// STACK-SAME: %arg4: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(i16)>}, %arg5: f32,
// STACK-SAME: %arg6: i32) attributes
// STACK: call @no_registers({{.*}} : (i32, i32, i32, i32,
// STACK-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(i16)>}, f32, i32) -> ()
// MCU-LABEL: func @no_registers(%arg0: i32, %arg1: i32,
// MCU-SAME: %arg2: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(i32, i32)>}, %arg3: i32,
// MCU-SAME: %arg4: f32, %arg5: i32) attributes
// MCU: call @no_registers({{.*}} : (i32, i32,
// MCU-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(i32, i32)>}, i32, f32,
// MCU-SAME: {{^}} i32) -> ()
func.func @no_registers(%a: !ints2, %b: !ints2, %c: !one_short, %d: !mixed) attributes {fir.proc_attrs = #c} {
  fir.call @no_registers(%a, %b, %c, %d) proc_attrs<bind_c> : (!ints2, !ints2, !one_short, !mixed) -> ()
  return
}

// A large result is sret. A large argument is byval, aligned to 4, and LLVM copies it.
//   struct large memory(struct large, struct large *);
// LINUX-LABEL: func @memory(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<20 x i64>)>},
// LINUX-SAME: %arg1: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(array<20 x i64>)>},
// LINUX-SAME: %arg2: !fir.ref<{{[^ ]+}}>) attributes
// MCU-LABEL: func @memory(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<20 x i64>)>},
// MCU-SAME: %arg1: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(array<20 x i64>)>},
// MCU-SAME: %arg2: !fir.ref<{{[^ ]+}}>) attributes
// MSVC-LABEL: func @memory(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<20 x i64>)>},
// MSVC-SAME: %arg1: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(array<20 x i64>)>},
// MSVC-SAME: %arg2: !fir.ref<{{[^ ]+}}>) attributes
// CHECK-NOT: llvm.intr.memcpy
// LINUX: call @memory({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<20 x i64>)>},
// LINUX-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(array<20 x i64>)>},
// LINUX-SAME: {{^}} !fir.ref<{{[^ ]+}}>) -> ()
// MCU: call @memory({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<20 x i64>)>},
// MCU-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(array<20 x i64>)>},
// MCU-SAME: {{^}} !fir.ref<{{[^ ]+}}>) -> ()
// MSVC: call @memory({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 8 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<20 x i64>)>},
// MSVC-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(array<20 x i64>)>},
// MSVC-SAME: {{^}} !fir.ref<{{[^ ]+}}>) -> ()
// CHECK: llvm.intr.memcpy{{.*}}, %c160_
func.func @memory(%a: !large, %p: !fir.ref<!large>) -> !large attributes {fir.proc_attrs = #c} {
  %v = fir.load %p : !fir.ref<!large>
  %r = fir.call @memory(%v, %p) proc_attrs<bind_c> : (!large, !fir.ref<!large>) -> !large
  fir.store %r to %p : !fir.ref<!large>
  return %a : !large
}

// A complex of 8 bytes is returned as an integer, even on Linux. On the stack a complex is byval.
//   float _Complex complex(float _Complex, double _Complex);
// STACK-LABEL: func @complex(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(f32, f32)>},
// STACK-SAME: %arg1: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(f64, f64)>}) -> i64 attributes
// STACK: call @complex({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(f32, f32)>},
// STACK-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(f64, f64)>}) -> i64
// MCU-LABEL: func @complex(%arg0: i32, %arg1: i32,
// MCU-SAME: %arg2: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(f64, f64)>}) -> i64 attributes
// MCU: call @complex({{.*}} : (i32, i32,
// MCU-SAME: {{^}} !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.byval = !llvm.struct<(f64, f64)>}) -> i64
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
