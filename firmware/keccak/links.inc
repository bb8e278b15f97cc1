; What one link of the chain does. Z points at D throughout.

; bank = A[x,y] ^ D[x], the rest of θ. Leaves Y at that lane.
.macro pick_up lane, bank
    role picked_up, \bank
    point_at \lane
    load \bank, Y+0
#ifndef SEVEN_PASSES
    xor_at \bank, Z+LANE*(\lane%5)
#endif
.endm

; ρ: rotates the bank left by OFFSET and stores it at Y. Only the distance to
; the nearest whole byte is paid for: 62 is 8 bytes left, less 2 bits.
.macro put_rotated bank, offset
    .set .Lbits, (\offset + 3) % 8 - 3
    .set .Lbytes, (\offset - .Lbits) / 8 % 8
    note rotate, .Lfrom, .Lbits, .Lbytes
  .if .Lbits < 0
    rotate_bits_right \bank, -.Lbits
  .else
    rotate_bits_left \bank, .Lbits
  .endif
    note put, .Lto
    rotl \bank, 8*.Lbytes       ; only renames the registers
    holds \bank, carried
    store Y+0, \bank
.endm

; Picks up the lane that the first link will carry.
.macro first_lane x, y, bank
    .set .Llink, 0
    note pick_up, \x+5*\y
    pick_up (\x+5*\y), \bank
.endm

; Moves lane (x,y), which is in CARRIED, to its place after π. The lane that
; lies there is picked up first, in the other bank, for the next link. The last
; link finds its place empty: that is where the chain began.
.macro link x, y, offset, carried
    .set .Lfrom, \x + 5 * \y
    .set .Lto, \y + 5 * ((2 * \x + 3 * \y) % 5)
    note link, .Llink, .Lfrom, .Lto
    role carried, \carried
  .if .Llink == 23
    role unused, BANK0
    point_at .Lto
  .elseif \carried == BANK0
    pick_up .Lto, BANK1
  .else
    pick_up .Lto, BANK0
  .endif
    put_rotated \carried, \offset
    .set .Llink, .Llink + 1
.endm
