! The runtime claims halting where the processor has it, and nowhere else.
! sources: Inputs/halting.c
interface
  subroutine trap_if_supported() bind(c)
  end subroutine
end interface
call trap_if_supported
error stop
end
