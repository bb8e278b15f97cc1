; permute: Keccak-f[1600] on a state in the byte order of FIPS 202, which is the
; chain's own.
;
;   void CORE_permute(uint8_t state[200]);

function permute
    jump_c shared_block
