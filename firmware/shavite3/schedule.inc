; The key schedule: 144 words w[i], four to a key, of which 32 are kept.
;
; The message is w[0..15]. Then a nonlinear and a linear step take turns, and
; each makes 16 words from the 16 before.

C0 = counter                    ; the low word of the bits so far
C1 = counter+4

; Word WORD of the key += a word of the counter, perhaps complemented.
.macro add_counter word, source, complemented
  .irp i, 0, 1, 2, 3
    lds r0, \source+\i
   .ifnb \complemented
    com r0
   .endif
    eor AES+4*\word+\i, r0
  .endr
.endm

.macro add_previous_key byte
    ldd r0, Y+3*KEY_BYTES+\byte
    eor AES+\byte, r0
.endm

.macro store_to_z byte
    st Z+, AES+\byte
.endm

.macro linear_byte byte
    ld r0, Y+
    eor AES+\byte, r0
    st Z+, AES+\byte
.endm

; next_keys: makes the next eight keys (at the end, four) and points Y to the
; first. Keys run out in the middle of an F, so this keeps the AES registers.

next_keys:
    phase linear_schedule
    save 2, 17

; w[i] = w[i-16] + w[i-3]
; The last three words stay in registers.
    sbiw r28, 3*4
    each_byte load_from_y, 0, 12
    ldi r28, lo8(nonlinear_keys)
    ldi16 30, linear_keys
    rjmp 2f
1:  each_byte linear_byte, 4, 8
2:  each_byte linear_byte, 0, 4
    cpi r28, lo8(keys_end)
    brne 1b

    cpi KEYS_MADE, 16
    breq 3f
    rcall nonlinear_step
3:  restore 2, 17
    ldi r28, lo8(linear_keys)
    ret

; w[i..i+3] = A(w[i-15], w[i-14], w[i-13], w[i-16]) + w[i-4..i-1]

nonlinear_step:
    phase nonlinear_schedule
    ldi16 28, linear_keys
    ldi16 30, nonlinear_keys
next_nonlinear_key:
    sub_bytes_at_y 1
    use_table doubles
    mix_column 0
    mix_column 1
    mix_column 2
    mix_column 3
    each_byte add_previous_key

; Four of the sixteen keys take in the counter.
    cpi KEYS_MADE, 0            ; w[16], w[17]
    brne 1f
    add_counter 0, C0
    add_counter 1, C1, not
1:  cpi KEYS_MADE, 6            ; w[57], w[58]
    brne 2f
    add_counter 1, C1
    add_counter 2, C0, not
2:  cpi KEYS_MADE, 9            ; w[86], w[87]
    brne 3f
    add_counter 2, C1
    add_counter 3, C0, not
3:  cpi KEYS_MADE, 15           ; w[124], w[127]
    brne 4f
    add_counter 0, C0
    add_counter 3, C1, not

4:  each_byte store_to_z
    inc KEYS_MADE
    subi r28, lo8(-(KEY_BYTES))
    cpi r30, lo8(keys_end)
    breq 5f
    rjmp next_nonlinear_key
5:  ret
