; JH's S-boxes and linear layer on the bit slices X0 to X7. The core defines
; on_slice, invert_slice, xor_slice and xor_term for its number of columns.

; The S-box that the bit s selects, on the bits (a, b, c, d):
;
;   d = ~d          a ^= s & ~c     t = s ^ (a & b)
;   a ^= c & d      d ^= ~b & c     b ^= a & c      c ^= a & ~d
;   a ^= b | d      d ^= b & c      b ^= t & a      c ^= t
;
; The chip has no AND-NOT. By De Morgan's laws, three complements serve, if a, b
; and c stand inverted for a while.
.macro sbox s, a, b, c, d
    invert_slice \c
    xor_term \a, \s, and, \c
    xor_term \s, \a, and, \b    ; t
    xor_term \a, \c, or, \d     ; a is inverted
    xor_term \d, \b, or, \c
    xor_term \b, \a, or, \c     ; b is inverted
    xor_term \c, \a, or, \d     ; c is upright again
    invert_slice \b
    xor_term \a, \b, or, \d
    invert_slice \a
    xor_term \d, \b, and, \c
    xor_slice \c, \s
    on_slice and, \s, \a
    xor_slice \b, \s
.endm

; L, in GF(16): odd += 2 even
.macro linear_layer
    xor_slice X1, X2
    xor_slice X3, X4
    xor_slice X5, X6
    xor_slice X5, X0
    xor_slice X7, X0
; and then even += 2 odd
    xor_slice X0, X3
    xor_slice X2, X5
    xor_slice X4, X7
    xor_slice X4, X1
    xor_slice X6, X1
.endm
