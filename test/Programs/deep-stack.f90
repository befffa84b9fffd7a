! Local arrays that fit in Linux's usual stack fit everywhere.
if (total(5) /= 15) error stop
contains
  recursive integer function total(depth) result(found)
    integer, intent(in) :: depth
    integer, volatile :: megabyte(2**18)
    megabyte = depth
    found = 0
    if (depth > 1) found = total(depth - 1)
    found = found + megabyte(size(megabyte))
  end function
end
