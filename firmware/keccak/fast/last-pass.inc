; The last pass, from SOURCE to the caller's lanes: round 23's χ and ι. With no
; parities to keep, Y is free to point at the lanes.

    point_at_lanes 28

    begin_slice 0, LOW
#include "chi-iota.inc"
    store_slice

    begin_slice 1, LOW
#include "chi-iota.inc"
    store_slice

    begin_slice 2, LOW
#include "chi-iota.inc"
    store_slice

    begin_slice 3, LOW
#include "chi-iota.inc"
    store_slice

    begin_slice 4, LOW
#include "chi-iota.inc"
    store_slice

    begin_slice 5, LOW
#include "chi-iota.inc"
    store_slice

    begin_slice 6, LOW
#include "chi-iota.inc"
    store_slice

    begin_slice 7, LOW
#include "chi-iota.inc"
    store_slice
