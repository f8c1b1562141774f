!> \file
!! A tank.

!> Holds liquid.
module tank
  implicit none

  !> Fills it with anything.
  interface fill
    module procedure fill_int, fill_real
  end interface fill

contains

  !> Fills it with a number.
  subroutine fill_int(n)
    integer :: n
  end subroutine

  !> Fills it with a real number.
  subroutine fill_real(x)
    real :: x
  end subroutine

  !> Drains all of it.
  subroutine DrainAll(n)
    integer :: n
  end subroutine
end module tank
