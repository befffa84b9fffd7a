! Subtraction shows the order of the operands. T is a type, and U a value of it.
subroutine NAME
  use iso_c_binding, only: c_long_double
  integer, parameter :: widest = max(c_long_double, 8)
  type(T), parameter :: unit = U
  type(T) :: a(2, 2), totals(2)
  a = reshape([9, 1, 4, 2], [2, 2])*unit
  totals(1) = reduce(a, by_reference)
  totals(2) = reduce(a, by_value)
  if (any(totals /= 2*unit)) error stop WHAT
  if (any(reduce(a, by_reference, 1) /= [8, 2]*unit)) error stop WHAT//' with DIM='
  if (any(reduce(a, by_value, 2, reshape([.true., .false., .true., .false.], [2, 2]), &
    identity=a(2, 1)) /= [5, 1]*unit)) error stop WHAT//' with MASK='
contains
  pure type(T) function by_reference(x, y)
    type(T), intent(in) :: x, y
    by_reference = x - y
  end function

  pure type(T) function by_value(x, y)
    type(T), value :: x, y
    by_value = x - y
  end function
end subroutine
#undef NAME
#undef WHAT
#undef T
#undef U
