! The ACCESS extension. It crashes in Debian's build of the runtime.
! not-targets: x86_64-linux-* aarch64-* powerpc64le-*
integer, external :: access
open (10, file='there.tmp')
close (10)
if (access('there.tmp  ', 'rw') /= 0 .or. access('there.tmp', ' ') /= 0) error stop 'it refuses'
if (access('absent.tmp', 'r') == 0) error stop 'it allows'
if (access('.', 'x') /= 0) error stop 'a folder'
end
