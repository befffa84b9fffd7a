! The runtime claims halting where the processor has it, and nowhere else.
! QEMU 7.2 for SPARC ends at the trap, where Linux would send the signal.
! not-targets: sparc64-* wasm32*
! sources: Inputs/halting.c
interface
  subroutine trap_if_supported() bind(c)
  end subroutine
end interface
call trap_if_supported
error stop
end
