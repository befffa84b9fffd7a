! flang's folder gets these wrong, and never returns from the MOD.
! options: -funsigned
use ieee_arithmetic
real, parameter :: least = 2.0**(-100) * 2.0**(-49)
! Ordinary values are still constants.
integer, parameter :: power = exponent(8.0)
logical, parameter :: normal = ieee_is_normal(1d0)
if (power /= 4 .or. .not. normal) error stop 'ordinary'
if (exponent(least) /= -148 .or. fraction(least) /= 0.5) error stop 'a subnormal'
if (set_exponent(least, 3) /= 4 .or. rrspacing(least) /= 2**23) error stop 'its digits'
if (mod(1.0, 3 * least) /= 2 * least) error stop 'mod'
if (.not. ieee_is_normal(1d300) .or. ieee_is_normal(1d-320)) error stop 'ieee_is_normal'
if (scale(1.0, -2_16**64) /= 0) error stop 'scale'
if (uint(3e9) /= 3000000000u) error stop 'uint'
end
