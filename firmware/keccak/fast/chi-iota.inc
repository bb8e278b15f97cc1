; Loads a slice, and applies χ and ι to it (FIPS 202, 3.2.4 and 3.2.5).
;
;   A[x,y] = B[x,y] ^ (~B[x+1,y] & B[x+2,y])

    phase chi
    chi_row_0
    chi_row_1
    chi_row_2
    chi_row_3
    chi_row_4
    iota                        ; A[0,0] ^= RC
