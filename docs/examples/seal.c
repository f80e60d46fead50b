/* Encrypts one message, decrypts it, and sees a forgery refused. */
#include <stdio.h>
#include <stdlib.h>

#include <primates.h>

static void check(primates_status status)
{
    if (status != PRIMATES_OK) {
        fprintf(stderr, "seal: %s\n", primates_status_text(status));
        exit(EXIT_FAILURE);
    }
}

int main(void)
{
    /* A real key comes from getrandom() or the like, and a real nonce never repeats under it. */
    const uint8_t key[15] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const uint8_t nonce[15] = {0};
    const uint8_t header[] = "to: Bob", text[] = "attack at dawn";
    uint8_t sealed[64], opened[64];
    size_t sealed_length, opened_length;
    const primates_primitive *gibbon;

    check(primates_find(&gibbon, "gibbon120ref", 0));
    printf("back end: %s\n", primates_backend());

    check(primates_encrypt(gibbon, sealed, &sealed_length, sizeof sealed, text, sizeof text, header,
                           sizeof header, nonce, sizeof nonce, key, sizeof key));
    check(primates_decrypt(gibbon, opened, &opened_length, sizeof opened, sealed, sealed_length,
                           header, sizeof header, nonce, sizeof nonce, key, sizeof key));
    printf("opened: %s\n", (const char *)opened);

    sealed[0] ^= 1;
    const primates_status status =
        primates_decrypt(gibbon, opened, &opened_length, sizeof opened, sealed, sealed_length,
                         header, sizeof header, nonce, sizeof nonce, key, sizeof key);
    printf("tampered: %s\n", primates_status_text(status));
    return status == PRIMATES_ERROR_FORGERY ? EXIT_SUCCESS : EXIT_FAILURE;
}
