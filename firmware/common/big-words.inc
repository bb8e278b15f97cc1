; Data: 32-bit words with the high byte first, so they read as a byte string.
.macro big_words words:vararg
  .irp word, \words
    .byte (\word>>24)&255, (\word>>16)&255, (\word>>8)&255, \word&255
  .endr
.endm
