; wipe: clears a context, the core's scratch, and the dead stack as deep as
; CORE_hash or CORE_update_PF reaches.
;
;   void CORE_wipe(context *ctx);

function wipe
  .if CONTEXT_BYTES > 96
    return_wiped CONTEXT_BYTES, HASH_DEPTH
  .else
    return_wiped CONTEXT_BYTES, CORE_DEPTH+96
  .endif
