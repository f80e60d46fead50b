/* Follows a back end in one translation unit, and lets a test apply its permutations. */

/* `blocks` is a whole state, row by row. */
void apply_permutation(uint8_t *blocks, int index, int inverse)
{
    state s;

    state_clear(&s);
    PRIMATES_ROLLED
    for (unsigned row = 0; row < ROWS; row++) {
        state_add_row(&s, row, blocks + row * BLOCK_BYTES);
    }
    if (inverse) {
        state_unpermute(&s, (permutation)index);
    } else {
        state_permute(&s, (permutation)index);
    }
    PRIMATES_ROLLED
    for (unsigned row = 0; row < ROWS; row++) {
        state_read_row(&s, row, blocks + row * BLOCK_BYTES);
    }
}
