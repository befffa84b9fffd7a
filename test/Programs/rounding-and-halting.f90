! Whatever a target says that it supports works, and a procedure leaves the mode as it found it.
! not-targets: wasm32*
use ieee_arithmetic
type(ieee_round_type), parameter :: modes(4) = [ieee_up, ieee_down, ieee_to_zero, ieee_nearest]
real(8), volatile :: one = 1, minus_one = -1, ten = 10, above(4), below(4)
real, volatile :: least = tiny(1.0), less
type(ieee_round_type) :: found
logical :: on
integer :: i
do i = 1, 4
  if (.not. ieee_support_rounding(modes(i), 1d0)) error stop 'support'
  call ieee_set_rounding_mode(modes(i))
  call disturb
  call ieee_get_rounding_mode(found)
  if (found /= modes(i)) error stop 'mode'
  above(i) = one / ten
  below(i) = minus_one / ten
end do
! The nearest double to 1/10 is the larger one.
if (any(above /= [0.1d0, nearest(0.1d0, -1.), nearest(0.1d0, -1.), 0.1d0])) error stop 'positive'
if (any(below /= -above([2, 1, 3, 4]))) error stop 'negative'
if (ieee_support_halting(ieee_overflow)) then
  call ieee_set_halting_mode(ieee_overflow, .true.)
  call ieee_get_halting_mode(ieee_overflow, on)
  call ieee_set_halting_mode(ieee_overflow, .false.)
  if (.not. on) error stop 'halting'
else if (ieee_support_standard(least)) then
  error stop 'standard'
end if
if (ieee_support_underflow_control(least)) then
  call ieee_set_underflow_mode(.false.)
  less = least / 4
  if (less /= 0) error stop 'underflow'
end if
contains
  subroutine disturb
    call ieee_set_rounding_mode(ieee_down)
  end
end
