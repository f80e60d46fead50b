/* What each status means. */
#include "include/primates.h"

const char *primates_status_text(primates_status status)
{
    switch (status) {
    case PRIMATES_OK:
        return "success";
    case PRIMATES_ERROR_FORGERY:
        return "the ciphertext is not authentic under this key, nonce and associated data";
    case PRIMATES_ERROR_SHORT_BUFFER:
        return "the output buffer is too small";
    case PRIMATES_ERROR_OVERLAP:
        return "the output overlaps an input without starting at the same address";
    case PRIMATES_ERROR_OVERFLOW:
        return "a length is larger than any buffer can be";
    case PRIMATES_ERROR_KEY_LENGTH:
        return "the key's length is not primates_key_bytes()";
    case PRIMATES_ERROR_NONCE_LENGTH:
        return "the nonce's length is not primates_nonce_bytes()";
    case PRIMATES_ERROR_ARGUMENT:
        return "a pointer that is needed is NULL, or a value is out of range";
    case PRIMATES_ERROR_NAME:
        return "no primitive has that name (primates.h lists them)";
    case PRIMATES_ERROR_WEAK:
        return "APE-BS, HANUMAN and HANUMAN-BS can be forged even when nonces never repeat: use "
               "GIBBON or APE (gibbon120ref, ape120ref), or pass PRIMATES_ALLOW_WEAK to study them";
    case PRIMATES_ERROR_BACKEND:
        return "PRIMATES_BACKEND names a back end that this build lacks or this CPU cannot run";
    }
    return "unknown status";
}
