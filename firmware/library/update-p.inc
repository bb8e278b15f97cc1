; update_P: the same as update_PF, for a pointer into the first 64 KB of flash.
;
;   void CORE_update_P(context *ctx, const void *flash, size_t length);

function update_P
    save 16, 17
    movw r16, r20               ; length
    clr r18
    clr r19
    movw r20, r22               ; address
    movw r22, r18
    call_c update_PF
    restore 16, 17
    ret
