; One column of a round. The includer sets COLUMN.

    phase sub_cells
    use_table sbox
    gather_column

; MixColumnsSerial makes six new bytes, each from the six before:
;
;   y[k+6] = 2y[k] + 3y[k+1] + y[k+2] + 2y[k+3] + y[k+4] + 4y[k+5]
;          = 2(2y[k+5] + s[k]) + s[k+1]
;
; with s[k] = y[k] + y[k+1] + y[k+3], so each s serves twice. It is built where
; y[k] was. The newest y is in INDEX, and goes at once into the sums it is in.
    phase mix_columns
    use_table doubles
    mov INDEX, S5
    add_bytes S0, S1, S3
    add_bytes S1, S2, S4
    add_bytes S2, S3, S5
    add_bytes S3, S4
    add_bytes S4, S5
    next_row 0, S0, S1          ; y[6]
    eor S3, INDEX
    eor S5, INDEX
    mov S6, INDEX
    next_row 1, S1, S2          ; y[7]
    eor S4, INDEX
    eor S6, INDEX
    next_row 2, S2, S3          ; y[8]
    eor S5, INDEX
    next_row 3, S3, S4          ; y[9]
    eor S6, INDEX
    next_row 4, S4, S5
    next_row 5, S5, S6
