! SSE does REAL(8) and the x87 does REAL(10). The IEEE modules control both.
! targets: x86_64-* i686-*
use ieee_arithmetic
implicit none
type(ieee_status_type) :: clean, raised
type(ieee_modes_type) :: usual, changed
real(8), volatile :: x = 1, y = 3, nearest8, result8
real(10), volatile :: u = 1, v = 3, nearest10, result10
logical :: on, flags(2)
external :: halted

call ieee_set_flag(ieee_all, .false.)
call ieee_get_status(clean)
result8 = x/(x - 1)
result10 = huge(u)*v
call ieee_get_status(raised)
call ieee_set_status(clean)
call ieee_get_flag([ieee_divide_by_zero, ieee_overflow], flags)
if (any(flags)) error stop 'a status does not clear flags'
call ieee_set_status(raised)
call ieee_get_flag([ieee_divide_by_zero, ieee_overflow], flags)
if (.not. all(flags)) error stop 'a status does not set flags'

! To nearest, a third goes down in REAL(8), and up in REAL(10).
nearest8 = x/y
nearest10 = (-u)/v
call ieee_get_modes(usual)
call ieee_set_rounding_mode(ieee_up)
call ieee_set_underflow_mode(gradual=.false.)
call ieee_set_halting_mode(ieee_invalid, .true.)
call ieee_get_modes(changed)
call expect(.true., 'modes that are set one by one')
call ieee_get_status(raised)
call ieee_set_modes(usual)
call expect(.false., 'the usual modes')
call ieee_get_flag(ieee_overflow, on)
if (.not. on) error stop 'modes clear flags'
call ieee_set_modes(changed)
call expect(.true., 'the changed modes')
call ieee_set_status(clean)
call expect(.false., 'the usual status')
call ieee_set_status(raised)
call expect(.true., 'the changed status')

! SIGFPE is 8. The handler ends the program, with success.
call signal(8, halted)
result10 = (u - 1)/(u - 1)
result10 = result10 + u
error stop 'the x87 does not halt'
contains
  subroutine expect(is_changed, what)
    logical, intent(in) :: is_changed
    character(*), intent(in) :: what
    result8 = x/y
    result10 = (-u)/v
    if ((result8 > nearest8) .neqv. is_changed) error stop what//': rounding in SSE'
    if ((result10 > nearest10) .neqv. is_changed) error stop what//': rounding in the x87'
    result8 = tiny(x)/y
    if ((result8 == 0) .neqv. is_changed) error stop what//': underflow'
    call ieee_get_underflow_mode(on)
    if (on .eqv. is_changed) error stop what//': the mode of underflow'
    call ieee_get_halting_mode(ieee_invalid, on)
    if (on .neqv. is_changed) error stop what//': halting'
  end subroutine
end

subroutine halted
  stop, quiet=.true.
end
