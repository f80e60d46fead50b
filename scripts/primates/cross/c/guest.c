/* The emulated program: calls the implementation as the mailbox says, and finds its peak stack. */
#include <stdint.h>

#include "crypto_aead.h"
#include "harness.h"
#include "mailbox.h"
#include "port.h"

static unsigned long long get(enum field field)
{
    unsigned long long value = 0;
    for (int i = FIELD_BYTES - 1; i >= 0; i--)
        value = value << 8 | mailbox[FIELD_BYTES * field + i];
    return value;
}

static void set(enum field field, unsigned long long value)
{
    for (int i = 0; i < FIELD_BYTES; i++, value >>= 8)
        mailbox[FIELD_BYTES * field + i] = (unsigned char)value;
}

static unsigned char *buffer(enum field field)
{
    return mailbox + (size_t)get(field);
}

PORT_INLINE volatile stack_unit *stack_at(uintptr_t address)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the unused stack is no object of C's. */
    return (volatile stack_unit *)address;
}

/*
 * The meter counts from the implementation's entry until control is back in this function.
 * Between the painting and the search, nothing but the implementation may be called.
 */
__attribute__((noinline)) void guest_call(void)
{
    const int decrypts = get(CALL_DECRYPTS) != 0;
    const stack_unit paint = (stack_unit)get(CALL_PAINT);
    unsigned char *out = buffer(CALL_OUT), *in = buffer(CALL_IN), *ad = buffer(CALL_AD);
    unsigned char *nsec = buffer(CALL_NSEC), *npub = buffer(CALL_NPUB), *key = buffer(CALL_KEY);
    const unsigned long long in_length = get(CALL_IN_LENGTH), ad_length = get(CALL_AD_LENGTH);
    unsigned long long out_length = ~0ull;
    int status;

    const uintptr_t top = port_stack_top(), bottom = port_stack_bottom(top);
    uintptr_t address;

    for (address = bottom; address < top; address += sizeof paint)
        *stack_at(address) = paint;

    if (decrypts)
        status =
            crypto_aead_decrypt(out, &out_length, nsec, in, in_length, ad, ad_length, npub, key);
    else
        status =
            crypto_aead_encrypt(out, &out_length, in, in_length, ad, ad_length, nsec, npub, key);

    for (address = bottom; address < top; address += sizeof paint)
        if (*stack_at(address) != paint)
            break;

    set(RESULT_STATUS, (unsigned long long)status);
    set(RESULT_LENGTH, out_length);
    set(RESULT_STACK, address == bottom ? ~0ull : top - address);
}

int main(int argc, char **argv)
{
    port_open(argc, argv);
    set(SIZE_KEY, harness_sizes.key);
    set(SIZE_NSEC, harness_sizes.nsec);
    set(SIZE_NPUB, harness_sizes.npub);
    set(SIZE_ABYTES, harness_sizes.abytes);
    for (;;) {
        guest_exchange();
        guest_call();
    }
}
