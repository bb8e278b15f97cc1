/* Tables in flash, for C. flash-tables.inc says what FAR_TABLES is for.
 *
 *   static const TABLE uint64_t k[80] = {...};     TABLE_WORD(k, t) is k[t]
 *   static const TABLE uint8_t pi[TABLE_LENGTH(25)] = {...};
 *                                                  TABLE_BYTE(pi, i) is pi[i]
 */
#if !defined FAR_TABLES && !defined __clang__ /* clang 19 misreads __flash */
#define TABLE __flash
#define TABLE_LENGTH(bytes) (bytes)
#define TABLE_BYTE(table, index) table[index]
#define TABLE_WORD(table, index) table[index]
#else
/* Among the code, which leaves the first 64 KB to the program's own data. */
#define TABLE __attribute__((section(".text.tables"), aligned(2)))
#define TABLE_LENGTH(bytes) (((bytes) + 1) & ~1) /* code may follow */

#ifdef FAR_TABLES
#define LPM "elpm"
#define ENTER_PAGE "ldi %2, 0\n sbci %2, hh8(-(%3))\n in r0, 0x3b\n out 0x3b, %2\n"
#define LEAVE_PAGE "out 0x3b, r0" /* RAMPZ */
#else
#define LPM "lpm"
#define ENTER_PAGE
#define LEAVE_PAGE
#endif

/* Runs the instructions READS with Z at the table's byte OFFSET. Their operand
 * %0 is VALUE. */
#define READ_TABLE(value, reads, table, offset)                                \
  do {                                                                         \
    uint16_t z = (offset);                                                     \
    uint8_t page;                                                              \
    __asm__ volatile("subi r30, lo8(-(%3))\n sbci r31, hi8(-(%3))\n"           \
                     ENTER_PAGE reads LEAVE_PAGE                               \
                     : "=&r"(value), "+z"(z), "=&d"(page) : "i"(table));       \
  } while (0)

#define TABLE_BYTE(table, index)                                               \
  ({                                                                           \
    uint8_t byte;                                                              \
    READ_TABLE(byte, LPM " %0, Z\n", table, index);                            \
    byte;                                                                      \
  })

#ifndef __clang__ /* %r0 is the number of the first of eight registers */
#define TABLE_WORD(table, index)                                               \
  ({                                                                           \
    uint64_t word;                                                             \
    READ_TABLE(word, ".irp n, 0,1,2,3,4,5,6,7\n" LPM " %r0+\\n, Z+\n.endr\n",  \
               table, 8 * (index));                                            \
    word;                                                                      \
  })
#else
#define TABLE_WORD(table, index)                                               \
  ({                                                                           \
    union { uint64_t whole; uint16_t part[4]; } word;                          \
    for (uint8_t n = 0; n < 4; n++)                                            \
      READ_TABLE(word.part[n], LPM " %A0, Z+\n" LPM " %B0, Z\n", table,        \
                 8 * (index) + 2 * n);                                         \
    word.whole;                                                                \
  })
#endif
#endif
