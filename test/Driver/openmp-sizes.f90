! On a 32-bit target, OpenMP's functions take the size_t of libomp's kmp.h, and malloc that of C.
! RUN: firabi-flang --target=arm-linux-gnueabihf -fopenmp -S -emit-llvm %s -o - | FileCheck %s
! CHECK-DAG: call ptr @__kmpc_threadprivate_cached(ptr {{[^,]*}}, i32 {{[^,]*}}, ptr @_QFworkEmine, i32 4,
! CHECK-DAG: call ptr @__kmpc_omp_task_alloc(ptr {{[^,]*}}, i32 {{[^,]*}}, i32 1, i32 {{[0-9]+}}, i32 {{[0-9]+}},
! CHECK-DAG: call ptr @malloc(i32
subroutine work(n)
  integer, save :: mine
  !$omp threadprivate(mine)
  !$omp task firstprivate(n)
  mine = n
  !$omp end task
end
