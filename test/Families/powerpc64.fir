// 64-bit PowerPC ELF, versions 1 and 2: arguments lie as in memory, and the first 64 bytes travel
// in GPRs. The expected types are clang's for the C beside each rule. Each function calls itself,
// so it is both callee and caller.
// RUN: firabi-opt --target=powerpc64le-linux-gnu %s | %verified | FileCheck %s --check-prefixes=CHECK,V2,LE
// RUN: firabi-opt --target=powerpc64-linux-gnu %s | %verified | FileCheck %s --check-prefixes=CHECK,V1,BE
// RUN: firabi-opt --target=powerpc64-linux-gnu --target-abi=elfv2 %s | %verified \
// RUN:   | FileCheck %s --check-prefixes=CHECK,V2,BE
// RUN: firabi-opt --target=powerpc64-linux-musl %s | %verified | FileCheck %s --check-prefixes=CHECK,V2,BE

#c = #fir.proc_attrs<bind_c>
!one_float = !fir.type<one_float{x:f32}>                  // struct one_float { float x; };
!one_short = !fir.type<one_short{n:i16}>                  // struct one_short { short n; };
!floats8 = !fir.type<floats8{x:!fir.array<8xf32>}>        // struct floats8 { float x[8]; };
!nested = !fir.type<nested{z:complex<f64>}>               // struct nested { double _Complex z; };
!floats9 = !fir.type<floats9{x:!fir.array<9xf32>}>        // struct floats9 { float x[9]; };
!mixed = !fir.type<mixed{x:f32,n:i32}>                    // struct mixed { float x; int n; };
!chars3 = !fir.type<chars3{s:!fir.array<3x!fir.char<1>>}> // struct chars3 { char s[3]; };
!ints3 = !fir.type<ints3{i:i32,j:i32,k:i32}>              // struct ints3 { int i, j, k; };
!shorts5 = !fir.type<shorts5{n:!fir.array<5xi16>}>        // struct shorts5 { short n[5]; };
!large = !fir.type<large{n:!fir.array<20xi64>}>           // struct large { long long n[20]; };

// A record of one real is passed as that real. ELFv1 returns every record in memory.
//   struct one_float one_field(struct one_float, struct one_short);
// V2-LABEL: func @one_field(%arg0: f32 {llvm.inreg}, %arg1: i16) -> !llvm.array<1 x f32> attributes
// V2: call @one_field({{.*}} : (f32 {llvm.inreg}, i16) -> !llvm.array<1 x f32>
// V1-LABEL: func @one_field(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32)>},
// V1-SAME: %arg1: f32 {llvm.inreg}, %arg2: i16) attributes
// V1: call @one_field({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32)>},
// V1-SAME: {{^}} f32 {llvm.inreg}, i16) -> ()
func.func @one_field(%a: !one_float, %b: !one_short) -> !one_float attributes {fir.proc_attrs = #c} {
  %r = fir.call @one_field(%a, %b) proc_attrs<bind_c> : (!one_float, !one_short) -> !one_float
  return %r : !one_float
}

// In ELFv2, up to eight reals of one type take an FPR each, however they nest.
//   struct floats8 homogeneous(struct floats8, struct nested, struct floats9);
// V2-LABEL: func @homogeneous(%arg0: !llvm.array<8 x f32>, %arg1: !llvm.array<2 x f64>,
// V2-SAME: %arg2: !llvm.array<5 x i64>) -> !llvm.array<8 x f32> attributes
// V2: call @homogeneous({{.*}} : (!llvm.array<8 x f32>, !llvm.array<2 x f64>,
// V2-SAME: {{^}} !llvm.array<5 x i64>) -> !llvm.array<8 x f32>
// V1-LABEL: func @homogeneous(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<8 x f32>)>},
// V1-SAME: %arg1: !llvm.array<4 x i64>, %arg2: !llvm.array<2 x i64>, %arg3: !llvm.array<5 x i64>) attributes
// V1: call @homogeneous({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(array<8 x f32>)>},
// V1-SAME: {{^}} !llvm.array<4 x i64>, !llvm.array<2 x i64>, !llvm.array<5 x i64>) -> ()
func.func @homogeneous(%a: !floats8, %b: !nested, %c: !floats9) -> !floats8 attributes {fir.proc_attrs = #c} {
  %r = fir.call @homogeneous(%a, %b, %c) proc_attrs<bind_c> : (!floats8, !nested, !floats9) -> !floats8
  return %r : !floats8
}

// Any other record of up to 8 bytes is an integer of its own size.
//   struct mixed small(struct mixed, struct chars3);
// V2-LABEL: func @small(%arg0: i64, %arg1: i24) -> i64 attributes
// V2: call @small({{.*}} : (i64, i24) -> i64
// V1-LABEL: func @small(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32, i32)>},
// V1-SAME: %arg1: i64, %arg2: i24) attributes
// V1: call @small({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(f32, i32)>}, i64,
// V1-SAME: {{^}} i24) -> ()
func.func @small(%a: !mixed, %b: !chars3) -> !mixed attributes {fir.proc_attrs = #c} {
  %r = fir.call @small(%a, %b) proc_attrs<bind_c> : (!mixed, !chars3) -> !mixed
  return %r : !mixed
}

// ELFv2 returns up to 16 bytes in two GPRs.
//   struct ints3 two_words(int);
// V2-LABEL: func @two_words(%arg0: i32 {llvm.signext}) -> !llvm.struct<(i64, i64)> attributes
// V2: call @two_words({{.*}} : (i32 {llvm.signext}) -> !llvm.struct<(i64, i64)>
// V1-LABEL: func @two_words(%arg0: !fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(i32, i32, i32)>},
// V1-SAME: %arg1: i32 {llvm.signext}) attributes
// V1: call @two_words({{.*}} : (!fir.ref<{{[^ ]+}}> {llvm.align = 4 : i32, llvm.noalias, llvm.sret = !llvm.struct<(i32, i32, i32)>},
// V1-SAME: {{^}} i32 {llvm.signext}) -> ()
func.func @two_words(%a: i32) -> !ints3 attributes {fir.proc_attrs = #c} {
  %r = fir.call @two_words(%a) proc_attrs<bind_c> : (i32) -> !ints3
  return %r : !ints3
}

// A longer record is an array of doublewords. No byte past it is touched for a short last one.
//   void short_last(struct ints3, struct ints3 *);
// CHECK-LABEL: func @short_last(%arg0: !llvm.array<2 x i64>, %arg1: !fir.ref<{{[^ ]+}}>) attributes
// CHECK-DAG: llvm.load {{.*}} -> i32
// CHECK-DAG: llvm.store {{.*}} : i32,
// CHECK: call @short_last({{.*}} : (!llvm.array<2 x i64>, !fir.ref<{{[^ ]+}}>) -> ()
func.func @short_last(%a: !ints3, %p: !fir.ref<!ints3>) attributes {fir.proc_attrs = #c} {
  %v = fir.load %p : !fir.ref<!ints3>
  fir.store %a to %p : !fir.ref<!ints3>
  fir.call @short_last(%v, %p) proc_attrs<bind_c> : (!ints3, !fir.ref<!ints3>) -> ()
  return
}

// A short last doubleword is in the high bits if big-endian, and in the low bits if not.
//   void shifted(struct shorts5, struct shorts5 *);
// CHECK-LABEL: func @shifted(%arg0: !llvm.array<2 x i64>, %arg1: !fir.ref<{{[^ ]+}}>) attributes
// BE-DAG: llvm.shl {{.*}}, %c48_
// BE-DAG: llvm.lshr {{.*}}, %c48_
// LE-NOT: llvm.{{shl|lshr}}
// CHECK: call @shifted({{.*}} : (!llvm.array<2 x i64>, !fir.ref<{{[^ ]+}}>) -> ()
func.func @shifted(%a: !shorts5, %p: !fir.ref<!shorts5>) attributes {fir.proc_attrs = #c} {
  %v = fir.load %p : !fir.ref<!shorts5>
  fir.store %a to %p : !fir.ref<!shorts5>
  fir.call @shifted(%v, %p) proc_attrs<bind_c> : (!shorts5, !fir.ref<!shorts5>) -> ()
  return
}

// A value keeps its form when the 13 FPRs run out; LLVM puts the rest in GPRs or on the stack.
//   void no_registers(struct floats8, struct floats8);
// V2-LABEL: func @no_registers(%arg0: !llvm.array<8 x f32>, %arg1: !llvm.array<8 x f32>) attributes
// V2: call @no_registers({{.*}} : (!llvm.array<8 x f32>, !llvm.array<8 x f32>) -> ()
// V1-LABEL: func @no_registers(%arg0: !llvm.array<4 x i64>, %arg1: !llvm.array<4 x i64>) attributes
// V1: call @no_registers({{.*}} : (!llvm.array<4 x i64>, !llvm.array<4 x i64>) -> ()
func.func @no_registers(%a: !floats8, %b: !floats8) attributes {fir.proc_attrs = #c} {
  fir.call @no_registers(%a, %b) proc_attrs<bind_c> : (!floats8, !floats8) -> ()
  return
}

// Over 64 bytes, an argument is byval, and LLVM copies it. A large result is sret.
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

// A complex is two separate reals, unlike a record of two.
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
// CHECK-LABEL: func @string(%arg0: !fir.ref<{{[^ ]+}}>, %arg1: f64, %arg2: i64) {
// CHECK: call @string({{.*}} : (!fir.ref<{{[^ ]+}}>, f64, i64) -> ()
func.func @string(%a: !fir.boxchar<1>, %b: f64) {
  fir.call @string(%a, %b) : (!fir.boxchar<1>, f64) -> ()
  return
}
