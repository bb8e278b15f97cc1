; Two compressions from zero: of a zero block, and of the digest's length.
initial_state:
    .long 0x49bb3e47, 0x2674860d, 0xa8b392ac, 0x021ac4e6
    .long 0x409283cf, 0x620e5d86, 0x6d929dcb, 0x96cc2a8b
