! WebAssembly checks the type of every call, even where the source gives none.
! sources: Inputs/implicit-interfaces.f90
external :: label, choose
character(4), external :: padded
complex(8), external :: turned
call relay(label, choose, padded, turned)
call label_twice('abc', 1.0, n)
if (n /= 7) error stop 'entry'
end
! The optimiser makes these calls direct ones, to procedures whose types this file never saw.
subroutine relay(measure, jump, extend, turn)
  external :: measure, jump
  character(4), external :: extend
  complex(8), external :: turn
  call measure('hello', n)
  if (n /= 5) error stop 'length'
  if (extend('ab') /= 'ab! ') error stop 'character function'
  if (turn((2d0, 0d0)) /= (0, 2)) error stop 'complex function'
  call jump(2, *1, *2)
1 error stop 'alternate return'
2 continue
end
