// RUN: firabi-opt --target=riscv64-linux-gnu %s | %verified | FileCheck %s
module attributes {fir.kindmap = "l4:8,a2:32,i3:16"} {
  // CHECK: @bound(i8 {llvm.signext}, i32 {llvm.signext}, ui16 {llvm.zeroext}, i1 {llvm.zeroext}, i8 {llvm.zeroext}) -> (i8 {llvm.zeroext})
  func.func private @bound(i8, i32, ui16, !fir.logical<1>, !fir.char<1>) -> !fir.char<1> attributes {fir.proc_attrs = #fir.proc_attrs<bind_c>}
  // CHECK: @runtime(i32 {llvm.signext}, i1 {llvm.zeroext}) -> (i1 {llvm.zeroext})
  func.func private @runtime(i32, i1) -> i1 attributes {fir.runtime}
  // Other procedures keep flang's types. What is sent is extended, and what is
  // received is not trusted to be.
  // CHECK: @defined(%arg0: i8) -> (i8 {llvm.signext})
  // CHECK: fir.call @defined(%arg0) : (i8 {llvm.signext}) -> i8
  func.func @defined(%n: i8) -> i8 {
    %r = fir.call @defined(%n) : (i8) -> i8
    return %r : i8
  }
  // CHECK: @wide(!fir.logical<16>)
  func.func private @wide(!fir.logical<16>)
  // CHECK: @buffers
  func.func @buffers() {
    %m = memref.alloca() : memref<4xf32>
    return
  }
  // CHECK: @fortran(i8 {llvm.signext}, i32 {llvm.signext}, !fir.logical<1> {llvm.zeroext}, !fir.char<1>) -> i16
  func.func private @fortran(i8, i32, !fir.logical<1>, !fir.char<1>) -> i16
  // CHECK: @mapped(i1 {llvm.zeroext}, !fir.int<3> {llvm.signext}, f32, i1, i32 {llvm.signext})
  func.func private @mapped(!fir.logical<4>, !fir.int<3>, !fir.type<t{x:f32,l:!fir.logical<4>}>, !fir.char<2>) attributes {fir.runtime}
}
