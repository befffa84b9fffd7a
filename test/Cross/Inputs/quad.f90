! REAL(16)'s input, output and mathematics are all in the runtime.
real(16) :: x
character(8) :: text = '2'
read (text, *) x
print '(f33.30)', sqrt(x), 4*atan(x/2), abs(exp(cmplx(1, x, 16)))
end
