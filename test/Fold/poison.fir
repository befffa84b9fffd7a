// A component that is poison does not spoil the one that shares its register.
// RUN: firabi-flang -fc1 -triple x86_64-unknown-linux-gnu -O2 -emit-llvm %s -o - | FileCheck %s
// RUN: firabi-flang -fc1 -triple powerpc64-unknown-linux-gnu -O2 -emit-llvm %s -o - | FileCheck %s
!pair = !fir.type<pair{a:i32,b:i32}>

func.func @second(%v: !pair) -> i32 {
  %b = fir.extract_value %v, ["b", !pair] : (!pair) -> i32
  return %b : i32
}

// CHECK-LABEL: @beside_poison(
// CHECK-NEXT: ret i32 7
func.func @beside_poison() -> i32 {
  %poison = llvm.mlir.poison : i32
  %seven = arith.constant 7 : i32
  %0 = fir.undefined !pair
  %1 = fir.insert_value %0, %poison, ["a", !pair] : (!pair, i32) -> !pair
  %2 = fir.insert_value %1, %seven, ["b", !pair] : (!pair, i32) -> !pair
  %b = fir.call @second(%2) : (!pair) -> i32
  return %b : i32
}
