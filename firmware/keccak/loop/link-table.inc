; The chain as a table, worked out by the assembler (FIPS 202, algorithms 2, 3).
;
; Link t rotates lane (x,y) left by (t+1)(t+2)/2 and moves it to (y, 2x+3y). Its
; three bytes say how it turns, and where the lane and the D[x] of that place
; lie. The turn is the nearest whole number of bytes, and the bits that remain:
;
;   bit     7      6      5      4      3     2  1  0
;        | last | by 4 | by 2 | by 1 | right |  bits   |
;               |        bytes       |

LAST_LINK  = 7
FOUR_BYTES = 6
TWO_BYTES  = 5
ONE_BYTE   = 4
RIGHT      = 3
BITS_MASK  = 7

.macro link_entry offset, x, y, last
    .set .Lbytes, (\offset + 3) / 8
    .set .Lbits, \offset - 8 * .Lbytes
  .if .Lbits < 0
    .set .Lbits, (1 << RIGHT) - .Lbits
  .endif
    .byte (\last << LAST_LINK) | ((.Lbytes % 8) << ONE_BYTE) | .Lbits
    .byte LANE * (\x + 5 * \y)
    .byte LANE * \x
.endm

    region links, flash, links, 24*3, 3
links:
    .set .Lx, 1
    .set .Ly, 0
    .set .Lt, 0
  .rept 24
    .set .Loffset, (.Lt + 1) * (.Lt + 2) / 2
    .set .Lnext_y, (2 * .Lx + 3 * .Ly) % 5
    .set .Lx, .Ly
    .set .Ly, .Lnext_y
    link_entry .Loffset, .Lx, .Ly, (.Lt/23)
    .set .Lt, .Lt + 1
  .endr
