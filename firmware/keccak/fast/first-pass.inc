; The first pass, from the caller's lanes to TARGET: round 0's θ, ρ and π.

    begin_slice 7, LOW          ; only for its parities
    load_slice
    phase theta
    parity 0
    parity 1
    parity 2
    parity 3
    parity 4
    wrap_parities

    begin_slice 0, HIGH, LOW
    load_slice
#include "theta.inc"
#include "rho-pi.inc"

    begin_slice 1, LOW, HIGH
    load_slice
#include "theta.inc"
#include "rho-pi.inc"

    begin_slice 2, HIGH, LOW
    load_slice
#include "theta.inc"
#include "rho-pi.inc"

    begin_slice 3, LOW, HIGH
    load_slice
#include "theta.inc"
#include "rho-pi.inc"

    begin_slice 4, HIGH, LOW
    load_slice
#include "theta.inc"
#include "rho-pi.inc"

    begin_slice 5, LOW, HIGH
    load_slice
#include "theta.inc"
#include "rho-pi.inc"

    begin_slice 6, HIGH, LOW
    load_slice
#include "theta.inc"
#include "rho-pi.inc"

    begin_slice 7, LOW, HIGH
    load_slice
#include "theta.inc"
#include "rho-pi.inc"
