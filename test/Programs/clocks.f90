! The clocks agree with each other, and only some count a second of sleep.
! Emscripten has no clock for the processor.
! not-targets: *emscripten
implicit none
character(8) :: date
character(12) :: clock
character(7) :: zone
integer :: now(8), read_back(7), zone_hours, zone_minutes
integer(8) :: before, after, rate, seconds, days
integer(4) :: short, short_rate
real(8) :: cpu_before, cpu_after
real :: times(2), total

seconds = time()
call date_and_time(date, clock, zone, now)
read (date, '(i4,2i2)') read_back(1:3)
read (clock, '(3i2,1x,i3)') read_back(4:7)
if (any(read_back /= [now(1:3), now(5:8)])) error stop 'DATE and TIME are not VALUES'
if (scan(zone, '+-') /= 1 .or. zone(6:) /= '') error stop 'the form of ZONE'
read (zone, '(1x,2i2)') zone_hours, zone_minutes
if (merge(-1, 1, zone(1:1) == '-')*(60*zone_hours + zone_minutes) /= now(4)) error stop 'ZONE'

! Days since 1970, in years that start in March.
associate (year => now(1) - merge(1, 0, now(2) < 3), month => mod(now(2) + 9, 12))
  days = 365*year + year/4 - year/100 + year/400 + (153*month + 2)/5 + now(3) - 719469
end associate
seconds = 86400*days + 3600*now(5) + 60*(now(6) - now(4)) + now(7) - seconds
if (seconds < -1 .or. seconds > 100) error stop 'DATE_AND_TIME is not TIME'

call cpu_time(cpu_before)
call system_clock(before, rate)
call sleep(1)
call system_clock(after)
call cpu_time(cpu_after)
if (after - before < 0.9*rate .or. after - before > 100*rate) error stop 'SYSTEM_CLOCK'
if (cpu_before < 0 .or. cpu_after - cpu_before > 0.5) error stop 'CPU_TIME counts sleep'
call system_clock(short, short_rate)
if (short < 0 .or. short_rate /= 1000) error stop 'SYSTEM_CLOCK of kind 4'

do while (cpu_after < cpu_before + 0.05)
  call cpu_time(cpu_after)
end do
call etime(times, total)
if (any(times < 0) .or. total <= 0 .or. abs(total - sum(times)) > 0.01) error stop 'ETIME'
end
