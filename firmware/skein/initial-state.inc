; The state after the configuration block for a 256-bit digest.
.macro word64 high, low
    .long \low, \high
.endm

initial_state:
    word64 0xccd044a1, 0x2fdb3e13
    word64 0xe8359030, 0x1a79a9eb
    word64 0x55aea061, 0x4f816e6f
    word64 0x2a2767a4, 0xae9b94db
    word64 0xec06025e, 0x74dd7683
    word64 0xe7a436cd, 0xc4746251
    word64 0xc36fbaf9, 0x393ad185
    word64 0x3eedba18, 0x33edfc13
