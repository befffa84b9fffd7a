! Intrinsics whose code flang gets wrong on every target. The values follow from F2023 16.9 and 17.11.
! options: -funsigned
! options: -funsigned -fdefault-integer-8
use ieee_arithmetic
integer, volatile :: low = -huge(1), n = 715827882
integer(16), volatile :: wide = -1, vast = 2_16**64
real(8), volatile :: x = 2.5d0, almost = 1 - epsilon(1d0), large = 1d30
real(2), volatile :: half = 6.5
logical, volatile :: holds, is_invalid
unsigned, volatile :: high = 4000000000u
character(1, 4), volatile :: letter = 4_'A'

if (dim(low, 5) /= 0 .or. dim(5, -n) /= 715827887) error stop 'dim'
if ((-1.0)**(n + 1) /= -1) error stop 'an odd power'
if (ieee_real(n) /= 715827904.0) error stop 'ieee_real'
if (ieee_rint(x, ieee_away) /= 3 .or. ieee_int(-x, ieee_away) /= -3) error stop 'away'
if (ieee_rint(x, ieee_up) /= 3 .or. ieee_int(-x, ieee_down) /= -3) error stop 'directed'
if (ieee_rint(x, ieee_nearest) /= 2) error stop 'nearest'
if (aint(almost, 4) /= 0 .or. anint(almost / 2, 4) /= 0) error stop 'a narrower kind'
if (nint(large, 16) /= 1000000000000000019884624838656_16) error stop 'nint'
if (scale(x, -vast) /= 0 .or. scale(x, wide) /= 1.25) error stop 'scale'
if (.not. is_iostat_end(wide) .or. .not. is_iostat_eor(wide - 1)) error stop 'is_iostat'
if (ichar(letter, 1) /= 65) error stop 'ichar'
if (real(high) /= 4e9 .or. cmplx(high, kind=8) /= 4d9) error stop 'unsigned'
if (out_of_range(x, 1_1) .or. .not. out_of_range(large, 1_8)) error stop 'out_of_range'
if (.not. out_of_range(x + 125, 1_1, .true.) .or. out_of_range(x + 125, 1_1)) error stop 'round'
if (out_of_range(n, 1_4) .or. .not. out_of_range(n, 1_2)) error stop 'of an integer'
if (out_of_range(large, 1.0) .or. .not. out_of_range(large**2, 1.0)) error stop 'to a real'

x = ieee_value(x, ieee_quiet_nan)
call ieee_set_flag(ieee_invalid, .false.)
holds = ieee_quiet_lt(x, large) .or. ieee_quiet_ge(x, large) .or. ieee_quiet_gt(-large, almost)
if (ieee_quiet_gt(0d0, x)) error stop 'a NaN below zero'
call ieee_get_flag(ieee_invalid, is_invalid)
almost = 0
if (ieee_class(almost / almost) /= ieee_quiet_nan) error stop 'the class of a NaN'
if (holds .or. is_invalid) error stop 'a quiet comparison'

if (mod(half, 4._2) /= 2.5 .or. exponent(half) /= 3 .or. rrspacing(half) /= 1664) error stop 'half'
if (spacing(half - half) /= tiny(half)) error stop 'spacing'

! The run-time answer is the one that a constant gets.
if (selected_real_kind(19 + 0 * n) /= selected_real_kind(19)) error stop 'selected_real_kind'
end
