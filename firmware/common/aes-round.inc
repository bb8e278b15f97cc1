; The AES round without a key, on 16 bytes in registers (FIPS 197, 5.1).
; Include aes-tables.inc or aes-in-flash.inc first. r0 and the pointer that
; holds INDEX are scratch.
;
; Between rounds, row r of column c is in register AES + 4c + r. MixColumns is
; quickest if it may exchange rows 0 and 1, and rows 2 and 3. So SubBytes, which
; moves every byte anyway for ShiftRows, delivers them exchanged.

AES = 2                         ; r2-r17

; Sets .Lsource to the byte that SubBytes must bring to the place TO.
.macro find_source to
    .set .Lrow, ((\to) & 3) ^ 1
    .set .Lsource, (((\to) & 12) + 5*.Lrow) & 15
.endm

; SubBytes and ShiftRows of the 16 bytes at Y, read from column FIRST on.
.macro sub_bytes_at_y first=0
    use_table sbox
    .set .Lplace, 0
  .rept 16
    find_source .Lplace
    ldd INDEX, Y+((.Lsource + 4*\first) & 15)
    look_up AES+.Lplace
    .set .Lplace, .Lplace + 1
  .endr
.endm

; AddRoundKey with the key at Y, SubBytes and ShiftRows, in the registers, for
; rows ROW and ROW+1. Their eight bytes move in one cycle. Needs the S-box.
.macro sub_bytes_with_key row
    mov r0, AES+\row            ; the cycle's last source
    .set .Lplace, \row
  .rept 8
    find_source .Lplace
    ldd INDEX, Y+.Lsource
   .if .Lsource == \row
    eor INDEX, r0
   .else
    eor INDEX, AES+.Lsource
   .endif
    look_up AES+.Lplace
    .set .Lplace, .Lsource
  .endr
.endm

; MixColumns of one column, with three doublings.
;
;   b0 = a1 + (a2+a3) + 2(a0+a1)      b2 = a3 + (a0+a1) + 2(a2+a3)
;   b1 = a0 + (a2+a3) + 2(a1+a2)      b3 = a2 + b0 + b1 + 2(a2+a3)
.macro mix_column column
    mix_rows AES+4*\column+1, AES+4*\column, AES+4*\column+3, AES+4*\column+2
.endm

.macro mix_rows a0, a1, a2, a3
    mov INDEX, \a1
    eor INDEX, \a2
    double_into r0              ; 2(a1+a2)
    mov INDEX, \a2
    eor INDEX, \a3
    eor \a0, INDEX              ; their sum stays a0+a1
    eor \a1, INDEX
    double_into INDEX           ; 2(a2+a3)
    eor \a2, INDEX
    eor \a3, INDEX
    mov INDEX, \a0
    eor INDEX, \a1
    eor \a3, INDEX              ; b2
    double_into INDEX           ; 2(a0+a1)
    eor \a1, INDEX              ; b0
    eor \a0, r0                 ; b1
    eor \a2, \a0
    eor \a2, \a1                ; b3
.endm

; Runs the macro STEP on COUNT registers of the state, from byte FIRST on.
.macro each_byte step, first=0, count=16
    .set .Lbyte, \first
  .rept \count
    \step .Lbyte
    .set .Lbyte, .Lbyte + 1
  .endr
.endm

.macro store_to_y byte
    st Y+, AES+\byte
.endm
