// The inner loops of the ciphers that Go has in assembly, from Nettle. Go's code around them has
// checked every length.
#include <nettle/aes.h>
#include <nettle/chacha.h>
#include <nettle/gcm.h>
#include <nettle/memxor.h>
#include <nettle/nettle-meta.h>

#include <algorithm>
#include <cstring>

#include "vm/native/native.h"

namespace minigo::stdlib {
namespace {

using vm::Bytes;
using vm::NativeCall;

// In the memory of an aes.Block, which has just this much room.
struct AesKeys {
  const nettle_cipher& cipher() const {
    if (key_size == AES128_KEY_SIZE) return nettle_aes128;
    return key_size == AES192_KEY_SIZE ? nettle_aes192 : nettle_aes256;
  }

  int64_t key_size;
  aes256_ctx encrypting, decrypting;  // The shorter keys need less.
};

AesKeys* expand_key(AesKeys& keys, Bytes key) {
  keys.key_size = key.length;
  keys.cipher().set_encrypt_key(&keys.encrypting, key.data);
  keys.cipher().set_decrypt_key(&keys.decrypting, key.data);
  return &keys;
}

// GCM counts in the last four bytes of the block alone.
struct GcmCounter {
  uint8_t nonce[GCM_IV_SIZE];
  uint8_t count[GCM_BLOCK_SIZE - GCM_IV_SIZE];

  GcmCounter next() {
    const GcmCounter current = *this;
    for (size_t i = sizeof count; i-- > 0 && ++count[i] == 0;) continue;
    return current;
  }
};

void apply_counter(NativeCall& call, const AesKeys& keys, Bytes result, Bytes input,
                   GcmCounter& counter) {
  call.reads(input.data, input.size());
  call.writes(result.data, input.size());
  GcmCounter batch[32];
  auto* stream = reinterpret_cast<uint8_t*>(batch);
  for (size_t done = 0; done < input.size(); done += sizeof batch) {
    const size_t size = std::min(sizeof batch, input.size() - done);
    const size_t blocks = (size + GCM_BLOCK_SIZE - 1) / GCM_BLOCK_SIZE;
    std::generate_n(batch, blocks, [&] { return counter.next(); });
    keys.cipher().encrypt(&keys.encrypting, blocks * GCM_BLOCK_SIZE, stream, stream);
    memxor3(result.data + done, input.data + done, stream, size);
  }
}

// Nettle asks a cipher for the key, and hashes each input as if it were the first of a message.
void galois_hash(uint8_t* result, const uint8_t* key, vm::Slice<Bytes> inputs) {
  gcm_key table;
  gcm_set_key(&table, key, [](const void* known, size_t size, uint8_t* block, const uint8_t*) {
    std::memcpy(block, known, size);
  });
  gcm_ctx context = {};
  for (const Bytes& input : inputs) {
    context.auth_size = 0;
    if (input.length != 0) gcm_update(&context, &table, input.size(), input.data);
  }
  std::memcpy(result, context.x.b, GCM_BLOCK_SIZE);
}

// The start of a chacha20.Cipher.
struct ChaChaState {
  uint8_t key[CHACHA_KEY_SIZE];
  uint32_t counter;
  uint8_t nonce[CHACHA_NONCE96_SIZE];
};

void apply_chacha(ChaChaState& state, Bytes result, Bytes input) {
  chacha_ctx context;
  chacha_set_key(&context, state.key);
  chacha_set_nonce96(&context, state.nonce);
  chacha_set_counter32(&context, reinterpret_cast<const uint8_t*>(&state.counter));
  chacha_crypt32(&context, input.size(), result.data, input.data);
  state.counter += static_cast<uint32_t>(input.size() / CHACHA_BLOCK_SIZE);
}

}  // namespace

void bind_aes(vm::NativePackage& package) {
  package.bind<&expand_key>("newBlock");
  package.bind("encryptBlock", [](const AesKeys& keys, Bytes result, Bytes input) {
    keys.cipher().encrypt(&keys.encrypting, AES_BLOCK_SIZE, result.data, input.data);
  });
  package.bind("decryptBlock", [](const AesKeys& keys, Bytes result, Bytes input) {
    keys.cipher().decrypt(&keys.decrypting, AES_BLOCK_SIZE, result.data, input.data);
  });
}

void bind_gcm(vm::NativePackage& package) {
  package.bind<&apply_counter>("gcmCounterCryptGeneric");
  package.bind<&galois_hash>("ghash");
}

void bind_chacha20(vm::NativePackage& package) {
  package.bind<&apply_chacha>("Cipher.xorKeyStreamBlocks");
}

void bind_xor(vm::NativePackage& package) {
  package.bind("xorBytes", [](void* result, const void* x, const void* y, size_t size) {
    memxor3(result, x, y, size);
  });
}

}  // namespace minigo::stdlib
