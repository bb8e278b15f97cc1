; Reading a table in flash. Z is the place in the table, and these macros are
; the only code that knows how such a place is addressed. A core that
; uses no other way works at any address of a large chip; see the end.

; Z = the start of TABLE.
.macro point_to_table table
    select_table_page \table
    ldi16 30, \table
.endm

; Z = TABLE + the register OFFSET.
.macro point_into_table table, offset
    mov r30, \offset
    clr r31
    add_table \table
.endm

; Z = TABLE + Z.
.macro add_table table
    addi16 30, \table
    carry_into_table_page \table
.endm

; Z = the place in TABLE that the pair at LOW has kept while another was read.
.macro return_to_table table, low
    find_table_page \table, \low
    movw r30, \low
.endm

; REGISTER = the table's next byte. Changes no flag.
.macro read_table register
    read_flash \register, Z+
.endm

; The same, but Z stays.
.macro peek_table register
    read_flash \register, Z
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

; ---- Beyond 64 KB -----------------------------------------------------------
;
; LPM reaches the first 64 KB, where the lab's images lie. A library for a larger
; chip defines FAR_TABLES. It reads with ELPM, for which RAMPZ holds the place's
; third byte, its page. ELPM carries into it, so a table may span two pages.

.macro read_flash register, pointer
#ifdef FAR_TABLES
    elpm \register, \pointer
#else
    lpm \register, \pointer
#endif
.endm

; Changes ZH.
.macro select_table_page table
#ifdef FAR_TABLES
    ldi r31, hh8(\table)
    out RAMPZ, r31
#endif
.endm

; The third byte of addi16's sum.
.macro carry_into_table_page table
#ifdef FAR_TABLES
    push r31
    ldi r31, 0
    sbci r31, hh8(-(\table))
    out RAMPZ, r31
    pop r31
#endif
.endm

; A place that seems to lie before its table is in the next page. Changes Z.
.macro find_table_page table, low
#ifdef FAR_TABLES
    movw r30, \low
    subi r30, lo8(\table)
    sbci r31, hi8(\table)
    ldi r31, hh8(\table)
    adc r31, r1
    out RAMPZ, r31
#endif
.endm

; Gives the caller of a C function its own RAMPZ back.
.macro keep_table_page name
#ifdef FAR_TABLES
    in r0, RAMPZ
    push r0
    rcall \name
    pop r0
    out RAMPZ, r0
    ret
#endif
.endm
