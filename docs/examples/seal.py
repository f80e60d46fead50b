"""Encrypts one message and then a batch, and sees a forgery refused."""

import os

import primates

cipher = primates.Cipher("gibbon120ref", primates.Cipher.generate_key("gibbon120ref"))

nonce = os.urandom(cipher.nonce_size)
sealed = cipher.encrypt(nonce, b"attack at dawn", b"to: Bob")
print("opened:", cipher.decrypt(nonce, sealed, b"to: Bob").decode())
try:
    cipher.decrypt(nonce, sealed, b"to: Eve")
except primates.InvalidTag as error:
    print("tampered:", error)

nonces = [os.urandom(cipher.nonce_size) for _ in range(100)]
packets = cipher.encrypt_many((nonce, b"x" * 200, None) for nonce in nonces)
packets[42] = packets[42][:-1]
opened = cipher.decrypt_many((n, packet, None) for n, packet in zip(nonces, packets, strict=True))
print("rejected:", [i for i, message in enumerate(opened) if message is None])
