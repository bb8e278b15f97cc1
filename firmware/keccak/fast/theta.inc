; θ on the slice in the registers (FIPS 202, 3.2.1), in 51 cycles.
;
;   A[x,y] ^= C[x-1] ^ (C[x+1] <<< 1)

    phase theta
    mov SPARE0, A44             ; column 0 needs C[4] first
    parity 4
;                x  x-1, x+1
    theta_column 0, 4, 1
    theta_column 1, 0, 2
    theta_column 2, 1, 3
    theta_column 3, 2, 4
    add_effect 4, C3, PRIOR0, SPARE0
