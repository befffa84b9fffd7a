! A record and a complex reach GCC's C by value, and come back.
! On 32-bit PowerPC that takes -mabi=gcc, which utils/conformance.py tests.
! not-targets: powerpc-linux-gnu
! sources: Inputs/record-by-value.c
use iso_c_binding
type, bind(c) :: sample
  real(c_float) :: level
  integer(c_int) :: count
  real(c_double) :: time
end type
interface
  type(sample) function advance(from, step) bind(c)
    import
    type(sample), value :: from
    complex(c_double_complex), value :: step
  end
end interface
type(sample) :: next
next = advance(sample(1.5, -7, 100d0), (0.25d0, -8d0))
if (next%level /= 1.75 .or. next%count /= -6 .or. next%time /= 92d0) error stop
end
