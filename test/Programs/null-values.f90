! A null value leaves a logical of any kind as it was.
logical(1) :: a
logical(2) :: b
logical :: c, d
logical(8) :: e
character(9) :: text = ',,,t,, /'
a = .true.; b = .true.; c = .true.; d = .false.; e = .true.
read (text, *) a, b, c, d, e
if (.not. (a .and. b .and. c .and. d .and. e)) error stop
text = 'f,,f,f/'
read (text, *) a, b, c, d, e
if (a .or. .not. b .or. c .or. d .or. .not. e) error stop
end
