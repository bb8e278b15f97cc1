; Loads a slice, and applies χ and ι to it (FIPS 202, 3.2.4 and 3.2.5).
;
;   A[x,y] = B[x,y] ^ (~B[x+1,y] & B[x+2,y])

    phase chi
;           y  columns
    chi_row 0, 1,2,3,4,0
    chi_row 1, 3,4,0,1,2
    chi_row 2, 3,4,0,1,2
    chi_row 3, 3,4,0,1,2
    chi_row 4, 1,2,3,4,0
    iota                        ; A[0,0] ^= RC
