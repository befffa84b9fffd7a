! C's long, which lround returns, may have 32 bits.
! options:
! options: -fdefault-integer-8
real(8), volatile :: small = -2.6d0, large = 5d9
real(4), volatile :: single = -6e9
if (nint(small, 8) /= -3_8 .or. nint(small) /= -3) error stop 'small'
if (nint(large, 8) /= 5000000000_8) error stop 'large'
if (nint(single, 8) /= -6000000000_8) error stop 'single'
end
