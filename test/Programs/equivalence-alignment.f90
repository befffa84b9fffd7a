! The members of an EQUIVALENCE are aligned, wherever its storage is. A Cray
! pointee may be a variable that has no TARGET.
module shared
  character :: odd, letters(8)
  real(8) :: in_module
  equivalence (in_module, letters)
  real :: pointee
  pointer (address, pointee)
end
use shared
real :: plain
odd = 'a'
call expect(in_module, letters)
call locals()
address = loc(plain)
pointee = 42
if (plain /= 42) error stop 'a Cray pointee'
end

recursive subroutine locals()
  character :: before, text(9), saved_text(9), even(8)
  real(8) :: shifted, saved, level
  equivalence (shifted, text(2)), (saved, saved_text(2)), (level, even)
  save saved
  before = 'b'
  text(1) = before
  saved_text(1) = before
  call expect(shifted, text(2))
  call expect(saved, saved_text(2))
  call expect(level, even)
  if (text(1) /= 'b' .or. saved_text(1) /= 'b' .or. shifted + saved + level /= 4.5) error stop 'values'
end

subroutine expect(x, bytes)
  real(8) :: x
  character :: bytes(8)
  if (mod(loc(x), 4) /= 0 .or. loc(x) /= loc(bytes)) error stop 'an address'
  x = 1.5
end
