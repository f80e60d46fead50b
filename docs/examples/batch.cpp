// Encrypts 100 packets in place as one batch, damages one, and decrypts them all.
#include <array>
#include <cstdlib>
#include <iostream>
#include <vector>

#include <primates.h>

struct Packet {
    std::array<uint8_t, 15> nonce{};
    std::vector<uint8_t> bytes;
};

static int fail(primates_status status)
{
    std::cerr << "batch: " << primates_status_text(status) << '\n';
    return EXIT_FAILURE;
}

int main()
{
    // A real key comes from getrandom() or the like.
    const std::array<uint8_t, 15> key{{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}};
    const primates_primitive *gibbon;
    primates_status status = primates_find(&gibbon, "gibbon120ref", 0);
    if (status != PRIMATES_OK) {
        return fail(status);
    }

    std::vector<Packet> packets(100);
    std::vector<primates_message> batch(packets.size());
    for (size_t i = 0; i < packets.size(); i++) {
        const size_t length = 200 + i;
        Packet &packet = packets[i];
        packet.nonce[0] = static_cast<uint8_t>(i);
        packet.bytes.assign(primates_ciphertext_bytes(gibbon, length), 'x');

        primates_message &m = batch[i];
        m.input = m.output = packet.bytes.data();
        m.input_length = length;
        m.output_capacity = packet.bytes.size();
        m.nonce = packet.nonce.data();
        m.nonce_length = packet.nonce.size();
        m.key = key.data();
        m.key_length = key.size();
    }
    status = primates_encrypt_batch(gibbon, batch.data(), batch.size());
    if (status != PRIMATES_OK) {
        return fail(status);
    }

    packets[42].bytes[0] ^= 1;
    for (primates_message &m : batch) {
        m.input_length = m.output_length;
    }
    status = primates_decrypt_batch(gibbon, batch.data(), batch.size());
    for (size_t i = 0; i < batch.size(); i++) {
        if (batch[i].status != PRIMATES_OK) {
            std::cout << "packet " << i << ": " << primates_status_text(batch[i].status) << '\n';
        }
    }
    return status == PRIMATES_ERROR_FORGERY ? EXIT_SUCCESS : EXIT_FAILURE;
}
