! MinGW's C library gets these wrong, and never returns from the first GAMMA.
real, volatile :: below = nearest(0.5, -1.0), large = 5e9, least = 1e-44
real(8), volatile :: below8 = nearest(0.5d0, -1d0)
if (anint(below) /= 0 .or. nint(below8) /= 0 .or. nint(-below8, 8) /= 0) error stop 'below a half'
if (nint(below + 2) /= 3 .or. anint(-large) /= -large) error stop 'other numbers'
if (.not. (gamma(large) > huge(1.0) .and. gamma(dble(large)) > huge(1d0))) error stop 'gamma'
if (abs(gamma(below + 4.5) - 24) > 1e-4 .or. gamma(below8 - 1001) /= 0) error stop 'in range'
if (abs(log_gamma(least) + log(least)) > 1e-3) error stop 'log_gamma'
end
