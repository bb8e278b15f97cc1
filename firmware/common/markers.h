/* The markers of markers.inc, for C. That file says what each means.
 *
 * They leave the same symbols and no code. Each also keeps the compiler from
 * moving loads and stores across it, so that memory is as the marker says. The
 * serial numbers are unique within one translation unit, and above those of a
 * core's assembly file.
 */
#ifndef MARKERS_H
#define MARKERS_H

#define PLACE_fixed "-1"
#define PLACE_context "-2"
#define PLACE_flash "-3"

#define MARK_LABEL(kind, name) "mark.1000%=." #kind "." #name ":\n"
#define MARK_FIELD(field, value) ".set mark.1000%=." field ", " value "\n"
#ifdef __clang__ /* only avr-gcc builds the lab's images */
#define MARK(text, ...) (void)0
#else
#define MARK(text, ...) __asm__ volatile(text : : __VA_ARGS__ : "memory")
#endif

#define MARK_ROUND() MARK(MARK_LABEL(round, start), )
#define MARK_END_ROUNDS() MARK(MARK_LABEL(round, end), )
#define MARK_PHASE(name) MARK(MARK_LABEL(phase, name), )

/* OFFSET is a constant, or the address of a static or of a table in flash. */
#define MARK_PLACED(kind, name, place, offset, fields, a, b)                   \
  MARK(MARK_LABEL(kind, name) MARK_FIELD("place", PLACE_##place)               \
           MARK_FIELD("offset", "%0") fields,                                  \
       "i"(offset), "n"(a), "n"(b))

#define MARK_REGION(name, place, offset, bytes, word)                          \
  MARK_PLACED(region, name, place, offset,                                     \
              MARK_FIELD("bytes", "%1") MARK_FIELD("word", "%2"), bytes, word)

#define MARK_STATE_ARRAY(name, place, offset, word, count)                     \
  MARK_PLACED(state, name, place, offset,                                      \
              MARK_FIELD("word", "%1") MARK_FIELD("count", "%2"), word, count)

#define MARK_INPUT_XOR(place, offset, bytes)                                   \
  MARK_PLACED(input, xored, place, offset, MARK_FIELD("bytes", "%1"), bytes, 0)

/* The compiler prints a register as r18, and a marker needs 18: .Lr18 is it. */
__asm__(".irp n, 2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,"
        "17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
        ".set .Lr\\n, \\n\n"
        ".endr\n");

#define MARK_NOTE(name, a, b)                                                  \
  MARK(MARK_LABEL(note, name) MARK_FIELD("a", "%0") MARK_FIELD("b", "%1"),     \
       "n"(a), "n"(b))

/* A note whose numbers are the registers that hold these three variables. */
#define MARK_NOTE_REGISTERS(name, a, b, c)                                     \
  MARK(MARK_LABEL(note, name) MARK_FIELD("a", ".L%0")                          \
           MARK_FIELD("b", ".L%1") MARK_FIELD("c", ".L%2"),                    \
       "r"(a), "r"(b), "r"(c))

#endif
