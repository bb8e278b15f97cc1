; The round constants as a table in flash.

.macro constants words:vararg
    .long \words
.endm

    region k, flash, k, 4*ROUNDS, 4
k:
#include "k.inc"
k_end:
