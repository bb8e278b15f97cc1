; ρ and π (FIPS 202, 3.2.2 and 3.2.3): each byte of the slice turns by itself,
; and goes to its new lane and slice. Bytes that turn alike share a constant.

    phase rho_pi
    store_turned 0              ; free
    forget_constant
    store_turned 4              ; SWAP: 1 cycle
    store_turned 7              ; through the T flag: 3
    store_turned 1              ; LSL, ADC: 2
    store_turned 5              ; SWAP, LSL, ADC: 3
    role product, 0, 2
    store_turned 2              ; MUL by 4, OR: 3
    store_turned 3              ; FMUL by 4, OR: 3
    store_turned 6              ; MUL by 64, OR: 3
