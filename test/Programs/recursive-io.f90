! Output to a unit in the middle of output to it is reported, not garbled.
! stops-with: Recursive I/O attempted on unit 6
print *, 1, noisy()
contains
  integer function noisy()
    print *, 2
    noisy = 3
  end function
end
