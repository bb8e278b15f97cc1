; The state before the first block (FIPS 180-4, 5.3). Besides the digest's
; length, it is all that sets SHA-512, SHA-384 and SHA-512/t apart.

.macro word64 high, low
    .long \low, \high
.endm

    region initial_state, flash, initial_state, STATE_BYTES, 8
initial_state:
.if DIGEST_BYTES == 64
; The fractions of the square roots of the first eight primes.
    word64 0x6a09e667, 0xf3bcc908
    word64 0xbb67ae85, 0x84caa73b
    word64 0x3c6ef372, 0xfe94f82b
    word64 0xa54ff53a, 0x5f1d36f1
    word64 0x510e527f, 0xade682d1
    word64 0x9b05688c, 0x2b3e6c1f
    word64 0x1f83d9ab, 0xfb41bd6b
    word64 0x5be0cd19, 0x137e2179
.elseif DIGEST_BYTES == 48
; The same for the ninth to the sixteenth prime.
    word64 0xcbbb9d5d, 0xc1059ed8
    word64 0x629a292a, 0x367cd507
    word64 0x9159015a, 0x3070dd17
    word64 0x152fecd8, 0xf70e5939
    word64 0x67332667, 0xffc00b31
    word64 0x8eb44a87, 0x68581511
    word64 0xdb0c2e0d, 0x64f98fa7
    word64 0x47b5481d, 0xbefa4fa4
.elseif DIGEST_BYTES == 32
; SHA-512 of "SHA-512/256", from its own initial state XOR a5a5...a5.
    word64 0x22312194, 0xfc2bf72c
    word64 0x9f555fa3, 0xc84c64c2
    word64 0x2393b86b, 0x6f53b151
    word64 0x96387719, 0x5940eabd
    word64 0x96283ee2, 0xa88effe3
    word64 0xbe5e1e25, 0x53863992
    word64 0x2b0199fc, 0x2c85b8aa
    word64 0x0eb72ddc, 0x81c52ca2
.elseif DIGEST_BYTES == 28
; The same for "SHA-512/224".
    word64 0x8c3d37c8, 0x19544da2
    word64 0x73e19966, 0x89dcd4d6
    word64 0x1dfab7ae, 0x32ff9c82
    word64 0x679dd514, 0x582f9fcf
    word64 0x0f6d2b69, 0x7bd44da8
    word64 0x77e36f73, 0x04c48942
    word64 0x3f9d85a8, 0x6a1d36c8
    word64 0x1112e6ad, 0x91d692a1
.else
    .error "DIGEST_BYTES must be 64, 48, 32 or 28"
.endif
