!> @file
!! Moving water.

!> Tools for pipes.
module FlowTools
  implicit none
  !> The usual pressure.
  real :: Pressure

  !> Holds water.
  type :: Bucket
    real :: level !< How full it is.
  contains
    !> Empties it.
    procedure :: pour
  end type

  !> Fills anything.
  interface fill
    module procedure DrainPipe
  end interface

contains

  !> Empties a bucket.
  subroutine pour(self)
    class(Bucket) :: self
  end subroutine

  !> Drains a pipe.
  subroutine DrainPipe(length)
    real :: length
  end subroutine

  !> Stops everything.
  subroutine shut_down
  end subroutine

  !> The flow.
  real function rate(self, cls)
    real :: self, cls
  end function
end module

!> Only numbers.
module tank
  !> Litres.
  integer, parameter :: Capacity = 100
end module

!> Outside any module.
subroutine Flush(self)
  real :: self
end subroutine
