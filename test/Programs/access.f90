! The ACCESS extension.
integer, external :: access
open (10, file='there.tmp')
close (10)
if (access('there.tmp  ', 'rw') /= 0 .or. access('there.tmp', ' ') /= 0) error stop 'it refuses'
if (access('absent.tmp', 'r') == 0) error stop 'it allows'
if (access('.', 'x') /= 0) error stop 'a folder'
end
