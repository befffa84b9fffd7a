! Where the folder would be wrong and only a constant will do, the line is refused.
! targets: x86_64-linux-gnu
! refused-with: unfolded-constant.f90:4:
integer, parameter :: power = exponent(1e-44)
print *, power
end
