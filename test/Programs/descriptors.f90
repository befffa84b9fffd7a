! Descriptors pass to C and back, and C's names for types are the codes that they hold.
! sources: Inputs/descriptors.c
use iso_c_binding
interface
  integer(c_int) function describes(array, which) bind(c)
    import
    type(*) :: array(:)
    integer(c_int), value :: which
  end
  integer(c_int) function total_from_c() bind(c)
    import
  end
  integer(c_int) function allocate_in_c(array) bind(c)
    import
    real(c_double), allocatable :: array(:)
  end
end interface
integer(c_int) :: a(3)
integer(c_long) :: b(3)
integer(c_size_t) :: c(3)
integer(c_int_fast16_t) :: d(3)
real(c_double) :: e(3)
type(c_ptr) :: f(3)
logical(c_bool) :: g(3)
real(c_double), allocatable :: made(:)
if (any([describes(a(3:1:-2), 0), describes(b(3:1:-2), 1), describes(c(3:1:-2), 2), &
         describes(d(3:1:-2), 3), describes(e(3:1:-2), 4), describes(f(3:1:-2), 5), &
         describes(g(3:1:-2), 6)] == 0)) error stop 'to C'
if (total_from_c() /= 1 + 2 + 5 + 6) error stop 'from C'
if (allocate_in_c(made) /= 0) error stop 'allocate'
if (lbound(made, 1) /= -1 .or. size(made) /= 5 .or. made(2) /= 0.5) error stop 'allocated'
end
integer(c_int) function total(array) bind(c)
  use iso_c_binding
  integer(c_int) :: array(:, :)
  total = sum(array)
end
