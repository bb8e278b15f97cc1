/* A second file for the line tables. */
static inline uint64_t mix(uint64_t sum, uint8_t byte)
{
    return (sum ^ byte) * 0x100000001b3;
}
