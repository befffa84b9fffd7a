// ARC: arguments are words, and those that fit the eight registers are inreg. The expected types
// are clang's for the C beside each rule. Each function calls itself, so it is both callee and
// caller.
// RUN: firabi-opt --target=arc %s | %verified | FileCheck %s

#c = #fir.proc_attrs<bind_c>
!one_float = !fir.type<one_float{x:f32}>         // struct one_float { float x; };
!floats2 = !fir.type<floats2{x:f32,y:f32}>       // struct floats2 { float x, y; };
!empty = !fir.type<empty>                        // struct empty {};
!tagged = !fir.type<tagged{x:f64,n:i32}>         // struct tagged { double x; int n; };
!shorts3 = !fir.type<shorts3{i:i16,j:i16,k:i16}> // struct shorts3 { short i, j, k; };
!ints5 = !fir.type<ints5{n:!fir.array<5xi32>}>   // struct ints5 { int n[5]; };
!ints2 = !fir.type<ints2{i:i32,j:i32}>           // struct ints2 { int i, j; };
!ints9 = !fir.type<ints9{n:!fir.array<9xi32>}>   // struct ints9 { int n[9]; };

// A record is words, even one of a single real. Every record result is sret.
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
//   void words(struct floats2, struct empty, struct tagged);
// CHECK-LABEL: func @words(%arg0: i32 {llvm.inreg}, %arg1: i32 {llvm.inreg}, %arg2: i32 {llvm.inreg},
// CHECK-SAME: %arg3: i32 {llvm.inreg}, %arg4: i32 {llvm.inreg}) attributes
// CHECK: call @words({{.*}} : (i32 {llvm.inreg}, i32 {llvm.inreg}, i32 {llvm.inreg}, i32 {llvm.inreg},
// CHECK-SAME: {{^}} i32 {llvm.inreg}) -> ()
func.func @words(%a: !floats2, %b: !empty, %c: !tagged) attributes {fir.proc_attrs = #c} {
  fir.call @words(%a, %b, %c) proc_attrs<bind_c> : (!floats2, !empty, !tagged) -> ()
  return
}

// No byte past the record is touched for a short last word.
//   void short_last(struct shorts3, struct shorts3 *);
// CHECK-LABEL: func @short_last(%arg0: i32 {llvm.inreg}, %arg1: i32 {llvm.inreg},
// CHECK-SAME: %arg2: !fir.ref<{{[^ ]+}}> {llvm.inreg}) attributes
// CHECK-DAG: llvm.load {{.*}} -> i16
// CHECK-DAG: llvm.store {{.*}} : i16,
// CHECK: call @short_last({{.*}} : (i32 {llvm.inreg}, i32 {llvm.inreg}, !fir.ref<{{[^ ]+}}> {llvm.inreg}) -> ()
func.func @short_last(%a: !shorts3, %p: !fir.ref<!shorts3>) attributes {fir.proc_attrs = #c} {
  %v = fir.load %p : !fir.ref<!shorts3>
  fir.store %a to %p : !fir.ref<!shorts3>
  fir.call @short_last(%v, %p) proc_attrs<bind_c> : (!shorts3, !fir.ref<!shorts3>) -> ()
  return
}

// A record that does not fit is one struct of words. It spends no register, so a later one may fit.
//   void no_registers(struct ints5, struct ints5, struct ints2);
// CHECK-LABEL: func @no_registers(%arg0: i32 {llvm.inreg}, %arg1: i32 {llvm.inreg}, %arg2: i32 {llvm.inreg},
// CHECK-SAME: %arg3: i32 {llvm.inreg}, %arg4: i32 {llvm.inreg}, %arg5: !llvm.struct<(i32, i32, i32, i32, i32)>,
// CHECK-SAME: %arg6: i32 {llvm.inreg}, %arg7: i32 {llvm.inreg}) attributes
// CHECK: call @no_registers({{.*}} : (i32 {llvm.inreg}, i32 {llvm.inreg}, i32 {llvm.inreg}, i32 {llvm.inreg},
// CHECK-SAME: {{^}} i32 {llvm.inreg}, !llvm.struct<(i32, i32, i32, i32, i32)>, i32 {llvm.inreg},
// CHECK-SAME: {{^}} i32 {llvm.inreg}) -> ()
func.func @no_registers(%a: !ints5, %b: !ints5, %c: !ints2) attributes {fir.proc_attrs = #c} {
  fir.call @no_registers(%a, %b, %c) proc_attrs<bind_c> : (!ints5, !ints5, !ints2) -> ()
  return
}

// The address of a result over 16 bytes takes a register. No argument is too large to be words.
//   struct ints9 large(struct ints9);
// CHECK-LABEL: func @large(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.inreg, llvm.noalias, llvm.sret = !llvm.struct<(array<9 x i32>)>},
// CHECK-SAME: %arg1: !llvm.struct<(i32, i32, i32, i32, i32, i32, i32, i32, i32)>) attributes
// CHECK: call @large({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.inreg, llvm.noalias, llvm.sret = !llvm.struct<(array<9 x i32>)>},
// CHECK-SAME: {{^}} !llvm.struct<(i32, i32, i32, i32, i32, i32, i32, i32, i32)>) -> ()
func.func @large(%a: !ints9) -> !ints9 attributes {fir.proc_attrs = #c} {
  %r = fir.call @large(%a) proc_attrs<bind_c> : (!ints9) -> !ints9
  return %r : !ints9
}

// A complex is passed as words, and returned in registers that are charged to the arguments.
//   double _Complex complex(double _Complex, int);
// CHECK-LABEL: func @complex(%arg0: i32 {llvm.inreg}, %arg1: i32 {llvm.inreg}, %arg2: i32 {llvm.inreg},
// CHECK-SAME: %arg3: i32 {llvm.inreg}, %arg4: i32) -> (!llvm.struct<(f64, f64)> {llvm.inreg}) attributes
// CHECK: call @complex({{.*}} : (i32 {llvm.inreg}, i32 {llvm.inreg}, i32 {llvm.inreg}, i32 {llvm.inreg},
// CHECK-SAME: {{^}} i32) -> (!llvm.struct<(f64, f64)> {llvm.inreg})
func.func @complex(%a: complex<f64>, %b: i32) -> complex<f64> attributes {fir.proc_attrs = #c} {
  %r = fir.call @complex(%a, %b) proc_attrs<bind_c> : (complex<f64>, i32) -> complex<f64>
  return %r : complex<f64>
}

// A character is sign-extended.
//   char character(char);
// CHECK-LABEL: func @character(%arg0: i8 {llvm.inreg, llvm.signext}) -> (i8 {llvm.signext}) attributes
// CHECK: call @character({{.*}} : (i8 {llvm.inreg, llvm.signext}) -> (i8 {llvm.signext})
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
