; What a permutation on whole lanes keeps besides them, and how it starts and
; ends.

STATE    = 2                    ; r3:r2, the address of the lanes
CONSTANT = 4                    ; r5:r4, the address of this round's constant

    .section .bss
parities:
    .skip ROW
theta_effects:
    .skip ROW

    .text
    region C, fixed, parities, ROW, LANE
    region D, fixed, theta_effects, ROW, LANE

; After this, code may join round 0 at next_round, or at after_pi if the lanes
; have been through its θ, ρ and π already.
.macro enter_permutation
    state_array lane, r24, 0, LANE, 25
    state_array C, fixed, parities, LANE, 5
    state_array D, fixed, theta_effects, LANE, 5
    save 2, 5
    save 8, 17
    save 28, 29
    movw STATE, r24
    point_to_table round_constants
    movw CONSTANT, r30
.endm

.macro leave_permutation
    phase leave
    restore 28, 29
    restore 8, 17
    restore 2, 5
    ret
.endm
