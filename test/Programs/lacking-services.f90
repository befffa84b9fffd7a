! What WebAssembly lacks is reported as the standard says, and the rest works.
! targets: wasm32*
use ieee_arithmetic
real(8), volatile :: x = 2.5
character(60) :: text
integer :: status

call execute_command_line('exit 0', cmdstat=status, cmdmsg=text)
if (status /= -1 .or. index(text, 'command') == 0) error stop 'a command'
call putenv('FIRABI_SET=two words')
call get_environment_variable('FIRABI_SET', text)
if (text /= 'two words') error stop 'a variable'
call get_command_argument(0, text)
if (command_argument_count() /= 0 .or. index(text, 'program') == 0) error stop 'arguments'

if (ieee_support_rounding(ieee_up, x) .or. .not. ieee_support_rounding(ieee_nearest, x)) error stop 'modes'
if (ieee_support_flag(ieee_overflow, x) .or. ieee_support_halting(ieee_overflow)) error stop 'flags'
if (ieee_rint(x, ieee_up) /= 3 .or. ieee_rint(-x, ieee_down) /= -3 .or. ieee_rint(x) /= 2) error stop 'IEEE_RINT'
write (text, '(ru,f4.1,rd,f4.1)') x/10, x/10
if (text /= ' 0.3 0.2') error stop 'ROUND='
end
