// RUN: firabi-opt --target=powerpc-ibm-aix %s | %verified | FileCheck %s
// C rounds this record up to 16 bytes; flang's variables have only 12.
!power = !fir.type<power{x:f64,n:i32}>
// CHECK: @f({{.*}}llvm.sret = ![[C:llvm.struct<\(f64, i32, array<4 x i8>\)>]]}, {{.*}}llvm.byval = ![[C]]})
func.func private @f(!power) -> !power

// CHECK-COUNT-2: llvm.alloca {{.*}} !llvm.array<16 x i8>
// CHECK: arith.constant 12 : i32
// CHECK-NEXT: llvm.intr.memcpy
// CHECK: fir.call @f
// CHECK: arith.constant 12 : i32
// CHECK-NEXT: llvm.intr.memcpy
func.func @caller() {
  %p = fir.alloca !power
  %v = fir.load %p : !fir.ref<!power>
  %r = fir.call @f(%v) : (!power) -> !power
  fir.store %r to %p : !fir.ref<!power>
  return
}
