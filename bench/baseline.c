/* The benchmark's yardstick: a plain loop over the simulator's own move table. */
#include <stdint.h>

void play(const int16_t *table, int boxes, long turns, uint64_t state, int64_t *ended) {
    while (turns--) {
        int at = boxes - 1;
        while (at < boxes) {
            state ^= state << 13, state ^= state >> 7, state ^= state << 17; /* xorshift64 */
            at = table[at * 36 + ((state >> 32) * 36 >> 32)];
        }
        ended[at - boxes]++;
    }
}
