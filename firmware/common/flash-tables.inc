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
