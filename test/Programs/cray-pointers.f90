! An address in an integer has the size of the target's pointers.
use iso_c_binding
integer(int_ptr_kind()) :: p
real(8) :: seen(3), kept(4) = [1, 2, 3, 4]
pointer (p, seen)
if (kind(p) /= c_intptr_t .or. kind(loc(kept)) /= c_intptr_t .or. kind(malloc(0)) /= c_intptr_t) error stop 'kinds'
p = loc(kept(2))
if (any(seen /= [2, 3, 4])) error stop 'LOC'
call expect(loc(kept), kept)
p = malloc(24)
seen = 7
call expect(p, seen)
call free(p)
contains
  subroutine expect(address, array)
    integer(c_intptr_t) :: address
    real(8), target :: array(*)
    if (address /= transfer(c_loc(array), address)) error stop 'an address'
  end
end
