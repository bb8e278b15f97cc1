; χ on the row at Y: A[x] ^= ~A[x+1] & A[x+2], one byte of each lane at a time.

chi_row:
    chi_byte 0
    chi_byte 1
    chi_byte 2
    chi_byte 3
    chi_byte 4
    chi_byte 5
    chi_byte 6
    chi_byte 7
    ret
