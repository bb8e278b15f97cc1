; One pass from SOURCE to TARGET: χ and ι, then the next round's θ, ρ and π.
;
; θ on a slice needs the parities of the slice before, all the way round. So
; slice 7 goes first as far as its parities, is parked, and is finished last.

    begin_slice 7, LOW
#include "chi-iota.inc"
    phase park
    park_column 0
    park_column 1
    park_column 2
    park_column 3
    park_column 4
    wrap_parities

    begin_slice 0, HIGH, LOW
#include "slice.inc"
    begin_slice 1, LOW, HIGH
#include "slice.inc"
    begin_slice 2, HIGH, LOW
#include "slice.inc"
    begin_slice 3, LOW, HIGH
#include "slice.inc"
    begin_slice 4, HIGH, LOW
#include "slice.inc"
    begin_slice 5, LOW, HIGH
#include "slice.inc"
    begin_slice 6, HIGH, LOW
#include "slice.inc"

    begin_slice 7, LOW, HIGH
    phase resume
    resume_column 0, 1
    resume_column 1, 2
    resume_column 2, 3
    resume_column 3, 4
    resume_column 4, 0
    phase theta
;                    x  x-1, x+1
    effect_of_parked 0, 4, 1
    effect_of_parked 1, 0, 2
    effect_of_parked 2, 1, 3
    effect_of_parked 3, 2, 4
    effect_of_parked 4, 3, 0
    theta_parked 0
    theta_parked 1
    theta_parked 2
    theta_parked 3
    theta_parked 4
#include "rho-pi.inc"
    ret
