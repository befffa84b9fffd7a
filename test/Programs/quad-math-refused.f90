! targets: wasm32*
! refused-with: quad-math-refused.f90:4:
real(16), volatile :: x = 1
print *, exp(x)
end
