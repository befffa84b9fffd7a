! Takes the kind k, and checks finite values against IEEE 754's definition.
use ieee_arithmetic
use iso_c_binding, only: c_long_double
implicit none
integer, parameter :: k = KIND_UNDER_TEST, widest = max(c_long_double, 8)
integer, parameter :: places = digits(1._k) - 1, last = transfer(huge(1._k), 0_2)
real(k), volatile :: narrow
real(4), volatile :: single
real(8), volatile :: double
real(widest), volatile :: long
integer :: bits

do bits = 0, last, 7
  narrow = transfer(int(bits, 2), narrow)
  double = narrow
  single = narrow
  if (double /= value_of(bits) .or. single /= double) error stop 'widening'
  ! A tie goes to the even neighbour, and anything beyond it to the nearer one.
  double = (value_of(bits) + value_of(bits + 1))/2
  single = real(double, 4)
  call expect(real(double, k), bits + iand(bits, 1), 'a tie')
  call expect(real(single, k), bits + iand(bits, 1), 'a tie in REAL(4)')
  call expect(real(-double, k), bits + iand(bits, 1) - 32768, 'a negative tie')
  call expect(real(double*(1 + epsilon(double)), k), bits + 1, 'above a tie')
  call expect(real(double*(1 - epsilon(double)), k), bits, 'below a tie')
#if KIND_UNDER_TEST == 2 || !defined __aarch64__
  long = double
  call expect(real(long*(1 + epsilon(long)), k), bits + 1, 'above a wide tie')
  call expect(real(long*(1 - epsilon(long)), k), bits, 'below a wide tie')
#endif
end do

double = huge(double)
call expect(real(double, k), last + 1, 'overflow')
double = tiny(double)
call expect(real(-double, k), -32768, 'underflow')
double = ieee_value(double, ieee_quiet_nan)
narrow = real(double, k)
single = narrow
if (single == single) error stop 'NaN'
contains
  real(8) function value_of(bits)
    integer, intent(in) :: bits
    integer :: biased
    biased = shiftr(bits, places)
    value_of = scale(real(ibits(bits, 0, places) + merge(2**places, 0, biased > 0), 8), &
      max(biased, 1) + minexponent(1._k) - 2 - places)
  end function

  subroutine expect(found, bits, what)
    real(k), intent(in) :: found
    integer, intent(in) :: bits
    character(*), intent(in) :: what
    if (transfer(found, 0_2) /= bits) error stop what
  end subroutine
end
