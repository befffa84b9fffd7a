! A program may write DOS's line ends itself, and read them back.
real :: x(4)
open (10, status='scratch')
write (10, '(2a)') '1, 2,', achar(13), '3, 4', achar(13)
rewind (10)
read (10, *) x
if (any(x /= [1, 2, 3, 4])) error stop 'list-directed'
backspace (10)
read (10, '(f2.0,f9.0)') x(:2)
if (any(x(:2) /= [3, 4])) error stop 'after BACKSPACE'
end
