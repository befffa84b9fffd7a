! The environment, and commands that both sh and cmd.exe have.
! not-targets: wasm32*
implicit none
character(40) :: text
integer :: status, length, code, attempt

call get_environment_variable('FIRABI_ABSENT', text, length, status)
if (status /= 1 .or. length /= 0 .or. text /= '') error stop 'a variable that is not set'
call putenv('FIRABI_SET=two words')
call get_environment_variable('FIRABI_SET  ', text, length, status)
if (status /= 0 .or. length /= 9 .or. text /= 'two words') error stop 'a variable that is set'
call get_environment_variable('FIRABI_SET', text(:3), length, status)
if (status /= -1 .or. length /= 9) error stop 'a value that is too long'
call putenv('FIRABI_SET=')
call get_environment_variable('FIRABI_SET', status=status)
if (status /= 1) error stop 'a variable that is unset'

if (command_argument_count() /= 0) error stop 'the count of arguments'
call get_command_argument(1, text, length, status)
if (status <= 0 .or. length /= 0) error stop 'an argument that is not there'

code = -1
call execute_command_line('echo 12 > waited.tmp', exitstat=code, cmdstat=status)
if (code /= 0 .or. status /= 0 .or. number_in('waited.tmp') /= 12) error stop 'a command'
call execute_command_line('exit 42', exitstat=code, cmdstat=status)
if (code /= 42) error stop 'the status of a command'
text = ''
call execute_command_line('no-such-command 2> errors.tmp', exitstat=code, cmdstat=status, cmdmsg=text)
if (status <= 0 .or. text == '') error stop 'a command that is not there'
call system('exit 0', code)
if (code /= 0) error stop 'SYSTEM'

call execute_command_line('echo 34 > later.tmp', wait=.false., cmdstat=status)
if (status /= 0) error stop 'a command that is not waited for'
do attempt = 1, 60
  if (number_in('later.tmp') == 34) stop
  call sleep(1)
end do
error stop 'a command that is not waited for does not run'
contains
  integer function number_in(name)
    character(*), intent(in) :: name
    integer :: status
    number_in = 0
    open (10, file=name, status='old', action='read', iostat=status)
    if (status == 0) read (10, *, iostat=status) number_in
    close (10)
  end function
end
