; The compression, from zero, of a block that holds the digest's length.
initial_state:
    big_words 0xbe292e17, 0xbb541ff2, 0xfe54b6f7, 0x30b1c96a
    big_words 0x7b259268, 0x8539bdf3, 0x97c4bdd6, 0x49763fb8
