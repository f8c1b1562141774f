!> \ingroup firing
!> Fires in double precision.
      subroutine dfire(n)
      integer n
      end
