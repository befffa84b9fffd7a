! It is linked first, and gives blank COMMON its smallest size.
subroutine count_up
  common n
  common /after/ m(4)
  common /given/ k, x
  n = n + k
  m = m + 1
end
