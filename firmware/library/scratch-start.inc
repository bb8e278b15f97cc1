; Goes before a core. With scratch-end.inc behind it, it finds the statics that
; may hold a secret, whatever the core calls them.

    .section .bss
first_static:
    .text
