; Reading a table in flash. Z is the place in the table, and these macros are
; the only code that knows how such a place is addressed.

; Z = the start of TABLE.
.macro point_to_table table
    ldi16 30, \table
.endm

; Z = TABLE + the register OFFSET.
.macro point_into_table table, offset
    mov r30, \offset
    clr r31
    addi16 30, \table
.endm

; REGISTER = the table's next byte. Changes no flag.
.macro read_table register
    lpm \register, Z+
.endm

; Sets the zero flag if Z has reached LABEL, which is under 256 bytes away.
.macro compare_table_place label
    cpi r30, lo8(\label)
.endm

; The same for a LABEL at any distance. Changes SCRATCH, which is r16 or above.
.macro compare_far_table_place label, scratch
    compare_table_place \label
    ldi \scratch, hi8(\label)
    cpc r31, \scratch
.endm

; REGISTER, which is r16 or above, = the bytes read of TABLE, modulo 256.
.macro bytes_read register, table
    mov \register, r30
    subi \register, lo8(\table)
.endm

; Copies the table's next BYTES bytes to X, counting in the register COUNTER.
; Changes r0.
.macro copy_from_table bytes, counter
    ldi \counter, \bytes
.Lcopy\@:
    read_table r0
    st X+, r0
    dec \counter
    brne .Lcopy\@
.endm
