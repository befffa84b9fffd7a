! A NaN is neither less nor greater than anything, in the widest real too (F2023 17.8).
use ieee_arithmetic
integer, parameter :: wide = merge(selected_real_kind(30), 8, selected_real_kind(30) > 0)
real(wide), volatile :: stored(2)
real(wide) :: nan, one

stored = [ieee_value(one, ieee_quiet_nan), 1._wide]
nan = stored(1)
one = stored(2)
if (nan < one .or. nan > one) error stop 'less or greater'
if (nan < 0 .or. nan > 0) error stop 'not zero'
if (abs(nan) > 0 .or. 0 < abs(nan)) error stop 'a magnitude'
if (.not. (ieee_is_nan(nan) .or. nan == 0)) error stop 'a NaN or zero'
if (ieee_is_nan(one) .or. one == 0) error stop 'one'
if (ieee_is_finite(nan)) error stop 'finite'
if (ieee_max_num(nan, one) /= 1 .or. ieee_min_num_mag(one, nan) /= 1) error stop 'the number'
end
