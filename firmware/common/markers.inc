; Markers: how a core describes itself to the debugger.
;
; A marker costs no flash and no cycles. It leaves a label "mark.N.KIND.NAME"
; and its numbers as symbols "mark.N.FIELD", which the build collects. It takes
; effect whenever the instruction after it is about to run, also when a branch
; lands there.
;
; A PLACE says what an OFFSET counts from:
;   fixed             nothing: OFFSET is a data address or a register number
;   context           the context that the host passed in
;   flash             nothing: OFFSET is a label in flash (regions only)
;   X Y Z SP r22 r24  the value of that pointer as the marker is passed

PLACE_fixed   = -1
PLACE_context = -2
PLACE_flash   = -3
PLACE_r22     = 22
PLACE_r24     = 24
PLACE_X       = 26
PLACE_Y       = 28
PLACE_Z       = 30
PLACE_SP      = 0x5d

; How the bytes of a word lie in memory. In an interleaved word, byte j holds
; the bits j, j+8, ..., j+56.
ORDER_little      = 0
ORDER_big         = 1
ORDER_interleaved = 2

; ---- Time -------------------------------------------------------------------

; A round starts. Rounds count from 0 in each call of the block function.
.macro round
mark.\@.round.start:
.endm

; The last round is over; what follows belongs to the block alone.
.macro end_rounds
mark.\@.round.end:
.endm

; A phase starts, and lasts until another does. Names are shown with Greek
; letters and spaces: big_sigma0 as Σ0, theta_parity as θ parity.
.macro phase name
mark.\@.phase.\name:
.endm

; ---- Memory -----------------------------------------------------------------

; Names BYTES bytes for the whole run, as an array of WORD-byte words.
; PLACE is fixed, context or flash.
.macro region name, place, offset, bytes, word=1
mark.\@.region.\name:
    .set mark.\@.place, PLACE_\place
    .set mark.\@.offset, \offset
    .set mark.\@.bytes, \bytes
    .set mark.\@.word, \word
.endm

; From here on, the algorithm's state words NAME0, NAME1, ... lie there, until
; a marker of the same name moves them. Word i is stored complemented if bit i
; of INVERTED is set.
.macro state_array name, place, offset, word, count, order=little, inverted=0
mark.\@.state.\name:
    .set mark.\@.place, PLACE_\place
    .set mark.\@.offset, \offset
    .set mark.\@.word, \word
    .set mark.\@.count, \count
    .set mark.\@.order, ORDER_\order
    .set mark.\@.inverted, \inverted
.endm

; The same for neighbouring little-endian words with names of their own.
.macro state_words place, offset, word, names:vararg
    .set .Lword_offset, 0
  .irp name, \names
    state_array \name, \place, (\offset)+.Lword_offset, \word, 1
    .set .Lword_offset, .Lword_offset + \word
  .endr
.endm

; The padded message block lies there. Pass this once in the block function.
.macro input_block place, offset, bytes
mark.\@.input.stored:
    .set mark.\@.place, PLACE_\place
    .set mark.\@.offset, \offset
    .set mark.\@.bytes, \bytes
.endm

; A sponge's form of input_block: the padded block has been XORed into these
; bytes. It is their change since the last block returned or, for the first
; block, against the context's region "state" as init left it.
.macro input_xor place, offset, bytes, order=little
mark.\@.input.xored:
    .set mark.\@.place, PLACE_\place
    .set mark.\@.offset, \offset
    .set mark.\@.bytes, \bytes
    .set mark.\@.order, ORDER_\order
.endm

; ---- Registers --------------------------------------------------------------
;
; Byte i of a word is in register FIRST + (i + TURN) % BYTES: a rotation by
; whole bytes moves nothing and only changes TURN.

; These registers now serve as NAME. A role ends when another claims one of its
; registers, or when the block function returns.
.macro role name, first, bytes=8, turn=0
mark.\@.role.\name:
    .set mark.\@.first, \first
    .set mark.\@.bytes, \bytes
    .set mark.\@.turn, \turn
.endm

; The intermediate value NAME is complete, in these registers.
.macro value name, first, bytes=8, turn=0, index=0
mark.\@.value.\name:
    .set mark.\@.first, \first
    .set mark.\@.bytes, \bytes
    .set mark.\@.turn, \turn
    .set mark.\@.index, \index
.endm

; Byte INDEX of NAME is in REGISTER: for a value that is used up byte by byte.
.macro value_byte name, index, register
    value \name, \register, 1, 0, \index
.endm

; A fact for a core's own picture, such as the rotation that starts here.
.macro note name, a=0, b=0, c=0
mark.\@.note.\name:
    .set mark.\@.a, \a
    .set mark.\@.b, \b
    .set mark.\@.c, \c
.endm
