; The fast core's message schedule.
;
; A word takes two loads: W[t-15] and W[t-6], whose sum also starts the next
; word. W[t-2] is still in registers. Three banks take turns as SUM, NEWEST and
; SECOND, so nothing is copied.
;
; The message is not copied beforehand either. The first six words load most of
; it anyway, and store it in w on the way.
;
; Y W[t-15]   Z the message

SPARE = 16
    define_bank TERM, 18
    define_bank OLDEST, 22

; Names the three banks as they are for W[T].
.macro name_words t
    .set .Lt, \t
    define_bank SUM, 2+4*((.Lt+2)%3)
    define_bank NEWEST, 2+4*((.Lt+1)%3)
    define_bank SECOND, 2+4*(.Lt%3)
.endm

; BANK = the message's word number INDEX, which has its high byte first.
.macro load_message bank, index, name
    set_turn \bank, 0
    holds \bank, \name
  .irp i, LOW_TO_HIGH
    ldd \bank\()_\i, Z+4*(\index)+3-\i
  .endr
.endm

; BANK = W[t-15], and Y moves on to W[t-14].
.macro fetch_w_15 bank
  .if .Lt < 22
    load_message \bank, .Lt-15, w_15
    store_next Y, \bank
  .else
    load_next \bank, Y, w_15
  .endif
.endm

; BANK = W[t-6], which is the next word's W[t-7].
.macro fetch_w_6 bank
  .if .Lt < 22
    load_message \bank, .Lt-6, next_w
    store Y+4*8, \bank
  .else
    load \bank, Y+4*8, next_w
  .endif
.endm

; OUT = σ0(X) = ROTR 7 ^ ROTR 18 ^ SHR 3. With X in r16-r31 the last bit can be
; a plain shift, which is two cycles quicker than sigma0's.
.macro sigma0_masking out, x
    copy \out, \x, sigma0
    rotr \out, 7
    rotr \x, 18
    xor_word \out, \x
    rotl \x, 16
    andi \x\()_3, 0xff >> 2     ; SHR 2
    lsr \x\()_3
  .irp i, 2, 1, 0
    ror \x\()_\i
  .endr
    xor_word \out, \x
    result \out, sigma0
.endm

; The words that those six pass over, and the banks as W[15] would leave them
    movw r30, r22
    ldi16 28, w
    name_words 16
    load_message TERM, 7, message
    store Y+4*7, TERM
    load_message TERM, 8, message
    store Y+4*8, TERM
    load_message SUM, 9, w
    store Y+4*9, SUM
    load_message TERM, 0, w_16
    store_next Y, TERM
    phase schedule
    add_word SUM, TERM
    load_message SECOND, 14, w_2
    load_message NEWEST, 15, w_1

; W[16] to W[21]
#include "schedule-word.inc"
#include "schedule-word.inc"
#include "schedule-word.inc"
#include "schedule-word.inc"
#include "schedule-word.inc"
#include "schedule-word.inc"

; W[22] to W[63]
six_words:
#include "schedule-word.inc"
#include "schedule-word.inc"
#include "schedule-word.inc"
#include "schedule-word.inc"
#include "schedule-word.inc"
#include "schedule-word.inc"
    cpi r28, lo8(w+4*(ROUNDS-15))
    breq 1f
    rjmp six_words
1:
