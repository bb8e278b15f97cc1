; The state before the first block (FIPS 180-4, 5.3.2 and 5.3.3). Besides the
; digest's length, it is all that sets SHA-224 and SHA-256 apart.

initial_state:
.if DIGEST_BYTES == 28
; Bits 33 to 64 of the fractions of the square roots of the ninth to the
; sixteenth prime.
    .long 0xc1059ed8, 0x367cd507, 0x3070dd17, 0xf70e5939
    .long 0xffc00b31, 0x68581511, 0x64f98fa7, 0xbefa4fa4
.else
; The fractions of the square roots of the first eight primes. BLAKE starts from
; the same words.
    .long 0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a
    .long 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19
.endif
