; The key schedule: 144 words w[i], four to a key, of which 16 are kept.
;
; The message is w[0..15]. Then a nonlinear and a linear step take turns. Each
; w[i] needs w[i-16] for the last time, and takes its place in "pending".
;
; find_key: when the four keys are used up, makes the next four and points Y to
; the first. Keys run out in the middle of an F, so it keeps the AES registers.

.macro add_from_x byte
    ld r0, X+
    eor AES+\byte, r0
.endm

find_key:
    mov COUNT, KEY
    andi COUNT, 3
    brne 1f
    tst KEY
    breq 1f
    movw r26, r28
    addi16 28, -BLOCK_BYTES
    sbrc KEY, 2
    rjmp nonlinear_step

; w[i] = w[i-16] + w[i-3]
    phase linear_schedule
    sbiw r26, 3*4
    movw r30, r28
    ldi COUNT, 3*4
    rcall add_words
    movw r26, r28
    ldi COUNT, 13*4
add_words:
    ld r0, Z
    ld r22, X+
    eor r0, r22
    st Z+, r0
    dec COUNT
    brne add_words
1:  ret

; Word WORD of the key just stored += TERM, which is one of these:
C0     = 0                      ; the counter's low word
C1     = 1                      ; its high word
NOT_C0 = 2
NOT_C1 = 3

.macro add_counter word, term
    ldi r22, 4*\word + \term
    rcall add_counter_word
.endm

; w[i..i+3] = A(w[i-15], w[i-14], w[i-13], w[i-16]) + w[i-4..i-1]

NEW_KEY = COUNT

nonlinear_step:
    phase nonlinear_schedule
    save 2, 17
    mov NEW_KEY, KEY
next_nonlinear_key:
    sub_bytes_at_y 1
    rcall mix_columns
    sbiw r26, KEY_BYTES         ; the key before
    each_byte add_from_x
    each_byte store_to_y

; Four keys take in the counter.
    cpi NEW_KEY, 4              ; w[16], w[17]
    brne 1f
    add_counter 0, C0
    add_counter 1, NOT_C1
1:  cpi NEW_KEY, 14             ; w[57], w[58]
    brne 2f
    add_counter 1, C1
    add_counter 2, NOT_C0
2:  cpi NEW_KEY, 21             ; w[86], w[87]
    brne 3f
    add_counter 2, C1
    add_counter 3, NOT_C0
3:  cpi NEW_KEY, 31             ; w[124], w[127]
    brne 4f
    add_counter 0, C0
    add_counter 3, NOT_C1

4:  movw r26, r28
    inc NEW_KEY
    sbrc NEW_KEY, 2
    rjmp next_nonlinear_key
    addi16 28, -BLOCK_BYTES
    restore 2, 17
    ret

; Does what add_counter has packed into r22.
add_counter_word:
    movw r26, CONTEXT           ; the length
    sbrc r22, 0
    adiw r26, 4
    movw r30, r28
    sbiw r30, KEY_BYTES
    mov r23, r22
    andi r23, 12
    add r30, r23
    adc r31, r1
    ldi r23, 4
1:  ld r0, X+
    sbrc r22, 1
    com r0
    ld AES, Z
    eor r0, AES
    st Z+, r0
    dec r23
    brne 1b
    ret
