! With no STAT, an ALLOCATE of more than the target can address ends the program.
! targets: wasm32* i686-linux-gnu armv7-linux-gnueabihf powerpc-linux-gnu
! stops-with: out of memory
integer(8), volatile :: vast = 2_8**32 + 16
integer(1), allocatable :: bytes(:)
allocate (bytes(vast))
bytes(1) = 1
print *, bytes(1), loc(bytes)
end
