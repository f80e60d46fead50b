/*
 * Counts the bytes that a call leaves on the stack and that depend on a secret. Each call runs
 * twice on the same painted stack, with the same addresses and lengths but other secrets.
 */
#include <ucontext.h>

#include "require.h"

enum { STACK_BYTES = 256 * 1024, LONGEST = 203, BATCH = 70 };
typedef enum { ENCRYPT, DECRYPT, FORGERY, ENCRYPT_MANY, DECRYPT_MANY, PERMUTE, LEAK } job;

static const primates_primitive *primitive;
static job current;
static uint8_t stack[STACK_BYTES], first_stack[STACK_BYTES];
static uint8_t secrets[LONGEST], sealed[LONGEST + MOST_EXPANSION], elements[56];
static uint8_t outputs[BATCH][LONGEST + MOST_EXPANSION];
static primates_message messages[BATCH];

static void do_job(void)
{
    if (current == PERMUTE) {
        REQUIRE(primates_permute(80, PRIMATES_P1, elements, 40) == PRIMATES_OK);
        REQUIRE(primates_permute_inverse(120, PRIMATES_P4, elements, 56) == PRIMATES_OK);
    } else if (current == LEAK) {
        volatile uint8_t copy = secrets[0];

        (void)copy;
    } else if (current == ENCRYPT_MANY || current == DECRYPT_MANY) {
        REQUIRE(call_batch(primitive, current == DECRYPT_MANY, messages, BATCH) == PRIMATES_OK);
    } else {
        call(primitive, current != ENCRYPT, messages);
        REQUIRE(messages->status == (current == FORGERY ? PRIMATES_ERROR_FORGERY : PRIMATES_OK));
    }
}

static void prepare(size_t length, uint32_t seed)
{
    primates_message m = {sealed,
                          sizeof sealed,
                          secrets,
                          length,
                          secrets,
                          length,
                          secrets + 30,
                          primates_nonce_bytes(primitive),
                          secrets,
                          primates_key_bytes(primitive),
                          0,
                          PRIMATES_OK};

    fill(secrets, sizeof secrets, seed);
    for (size_t i = 0; i < sizeof elements; i++) {
        elements[i] = secrets[i] % 32;
    }
    if (current != ENCRYPT && current != ENCRYPT_MANY) {
        call(primitive, 0, &m);
        sealed[0] ^= current == FORGERY;
        m.input = sealed;
        m.input_length = m.output_length;
    }
    for (size_t i = 0; i < BATCH; i++) {
        messages[i] = m;
        messages[i].output = outputs[i];
    }
}

static size_t residue(size_t length)
{
    /* Taken once, so that both runs start with the same registers. */
    static ucontext_t blank, inner, outer;
    size_t differing = 0;

    REQUIRE(getcontext(&blank) == 0);
    blank.uc_stack.ss_sp = stack;
    blank.uc_stack.ss_size = sizeof stack;
    blank.uc_link = &outer;
    /* The first run binds the symbols that are bound lazily, and is overwritten. */
    for (volatile uint32_t seed = 0; seed < 3; seed++) {
        prepare(length, seed * 0x9e3779b9);
        memcpy(first_stack, stack, sizeof stack);
        memset(stack, 0xa5, sizeof stack);
        inner = blank;
        makecontext(&inner, do_job, 0);
        REQUIRE(swapcontext(&outer, &inner) == 0);
    }
    for (size_t i = 0; i < sizeof stack; i++) {
        differing += stack[i] != first_stack[i];
    }
    return differing;
}

int main(int count, char **names)
{
    static const size_t lengths[] = {0, 3, 40, LONGEST};

    for (int i = 1; i < count; i++) {
        primitive = find(names[i]);
        for (current = ENCRYPT; current < LEAK; current++) {
            for (size_t l = 0; l < sizeof lengths / sizeof *lengths; l++) {
                const size_t left = residue(lengths[l]);

                if (left > 0) {
                    printf("%s, job %d, length %zu: %zu\n", names[i], current, lengths[l], left);
                }
            }
        }
        REQUIRE(residue(0) > 0); /* a deliberate leak is seen */
    }
    return 0;
}
