/* Markers for what lies in registers of the compiler's choosing. */

#include "../../common/markers.h"

/* The 64-bit variable NAME is complete. clang keeps none in registers. */
#ifdef __clang__
#define MARK_VALUE(name) (void)0
#else
#define MARK_VALUE(name)                                                       \
  __asm__ volatile(MARK_LABEL(value, name) MARK_FIELD("first", ".L%0")         \
                       MARK_FIELD("bytes", "8")                                \
                   :                                                           \
                   : "r"(name))
#endif

#define MARK_AT(kind, name, pointer, offset, field, size)                      \
  MARK(MARK_LABEL(kind, name) MARK_FIELD("place", ".L%0")                      \
           MARK_FIELD("offset", #offset) MARK_FIELD(field, "%1"),              \
       "r"(pointer), "n"(size))

#define MARK_INPUT_BLOCK(pointer, bytes)                                       \
  MARK_AT(input, stored, pointer, 0, "bytes", bytes)

/* The working variables start at POINTER. */
#define MARK_VARIABLES(pointer)                                                \
  MARK_AT(state, a, pointer, 0, "word", 8);                                    \
  MARK_AT(state, b, pointer, 8, "word", 8);                                    \
  MARK_AT(state, c, pointer, 16, "word", 8);                                   \
  MARK_AT(state, d, pointer, 24, "word", 8);                                   \
  MARK_AT(state, e, pointer, 32, "word", 8);                                   \
  MARK_AT(state, f, pointer, 40, "word", 8);                                   \
  MARK_AT(state, g, pointer, 48, "word", 8);                                   \
  MARK_AT(state, h, pointer, 56, "word", 8)
