; The state before the first block (FIPS 180-4, 5.3.3): the fractions of the
; square roots of the first eight primes. BLAKE starts from the same words.

initial_state:
    .long 0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a
    .long 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19
