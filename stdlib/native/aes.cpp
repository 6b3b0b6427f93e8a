// AES, and its two modes that Go has in assembly: CTR and GCM. Nettle expands keys and does single
// blocks. The modes are written here because they are several times faster with eight blocks in
// the processor's pipeline than with Nettle's two. Go's code around them has checked every length.
#include <nettle/aes.h>
#include <nettle/ctr.h>
#include <nettle/memops.h>
#include <nettle/nettle-meta.h>

#include <algorithm>
#include <cstring>

#include "stdlib/native/galois_hash.h"
#include "stdlib/native/vector_instructions.h"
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
  int64_t rounds() const { return key_size / 4 + 6; }
  __m128i round_key(int64_t round) const { return load_vector(&encrypting.keys[4 * round]); }

  int64_t key_size;
  aes256_ctx encrypting, decrypting;  // The shorter keys need less.
};

AesKeys* expand_key(AesKeys& keys, Bytes key) {
  keys.key_size = key.length;
  keys.cipher().set_encrypt_key(&keys.encrypting, key.data);
  keys.cipher().set_decrypt_key(&keys.decrypting, key.data);
  return &keys;
}

// Unrolling keeps the blocks in registers.
template <size_t kCount>
MINIGO_USES_CRYPTO_INSTRUCTIONS [[gnu::always_inline]] inline void encrypt_together(
    const AesKeys& keys, __m128i (&blocks)[kCount]) {
#pragma GCC unroll 8
  for (size_t i = 0; i < kCount; ++i) blocks[i] ^= keys.round_key(0);
  const int64_t last = keys.rounds();
  for (int64_t round = 1; round < last; ++round) {
    const __m128i key = keys.round_key(round);
#pragma GCC unroll 8
    for (size_t i = 0; i < kCount; ++i) blocks[i] = _mm_aesenc_si128(blocks[i], key);
  }
#pragma GCC unroll 8
  for (size_t i = 0; i < kCount; ++i) {
    blocks[i] = _mm_aesenclast_si128(blocks[i], keys.round_key(last));
  }
}

MINIGO_USES_CRYPTO_INSTRUCTIONS __m128i encrypt_alone(const AesKeys& keys, __m128i block) {
  __m128i blocks[] = {block};
  encrypt_together(keys, blocks);
  return blocks[0];
}

// CTR counts in the whole block.
struct WideCounter {
  [[gnu::always_inline]] __m128i next() {
    const __m128i block = _mm_set_epi64x(static_cast<int64_t>(__builtin_bswap64(low)),
                                         static_cast<int64_t>(__builtin_bswap64(high)));
    high += static_cast<uint64_t>(++low == 0);
    return block;
  }

  uint64_t low, high;
};

// GCM counts in the last four bytes of the block alone.
struct GcmCounter {
  MINIGO_USES_CRYPTO_INSTRUCTIONS [[gnu::always_inline]] __m128i next() {
    const __m128i block = reverse_bytes(reversed);
    reversed = _mm_add_epi32(reversed, _mm_cvtsi32_si128(1));
    return block;
  }

  __m128i reversed;
};

template <typename Counter>
MINIGO_USES_CRYPTO_INSTRUCTIONS void apply_key_stream(const AesKeys& keys, Counter counter,
                                                      uint8_t* result, Bytes input) {
  constexpr size_t kBatch = 8;
  for (size_t done = 0; done < input.size(); done += kBatch * AES_BLOCK_SIZE) {
    __m128i stream[kBatch];
#pragma GCC unroll 8
    for (size_t i = 0; i < kBatch; ++i) stream[i] = counter.next();
    encrypt_together(keys, stream);
    if (input.size() - done < sizeof stream) {
      uint8_t last[sizeof stream];
#pragma GCC unroll 8
      for (size_t i = 0; i < kBatch; ++i) store_vector(last + i * AES_BLOCK_SIZE, stream[i]);
      memxor3(result + done, input.data + done, last, input.size() - done);
      return;
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < kBatch; ++i) {
      const size_t offset = done + i * AES_BLOCK_SIZE;
      store_vector(result + offset, stream[i] ^ load_vector(input.data + offset));
    }
  }
}

void apply_ctr(NativeCall& call, const AesKeys& keys, Bytes result, Bytes input, uint64_t low,
               uint64_t high) {
  call.reads(input.data, input.size());
  call.writes(result.data, input.size());
  WideCounter counter = {low, high};
  if (has_crypto_instructions()) return apply_key_stream(keys, counter, result.data, input);
  uint8_t first[AES_BLOCK_SIZE];
  store_vector(first, counter.next());
  ctr_crypt(&keys.encrypting, keys.cipher().encrypt, sizeof first, first, input.size(), result.data,
            input.data);
}

// The first block of a message's key stream masks its tag, and the rest masks its text.
class GcmMessage {
 public:
  MINIGO_USES_CRYPTO_INSTRUCTIONS GcmMessage(const AesKeys& keys, const GaloisKey& hash_key,
                                             Bytes nonce)
      : keys_(keys), hash_key_(hash_key), counter_{reverse_bytes(first_block(nonce))} {
    tag_mask_ = encrypt_alone(keys, counter_.next());
  }

  void crypt(uint8_t* result, Bytes input) const {
    apply_key_stream(keys_, counter_, result, input);
  }
  __m128i tag(Bytes additional, Bytes ciphertext) const {
    return tag_mask_ ^ galois_hash(hash_key_, additional, ciphertext);
  }

 private:
  __m128i first_block(Bytes nonce) const {
    constexpr size_t kUsualNonceSize = 12;
    if (nonce.size() != kUsualNonceSize) return galois_hash(hash_key_, {}, nonce);
    uint32_t words[4] = {0, 0, 0, __builtin_bswap32(1)};
    std::memcpy(words, nonce.data, kUsualNonceSize);
    return load_vector(words);
  }

  const AesKeys& keys_;
  const GaloisKey& hash_key_;
  GcmCounter counter_;
  __m128i tag_mask_;
};

bool prepare_gcm(const AesKeys& keys, GaloisKey& hash_key) {
  if (!has_crypto_instructions()) return false;
  hash_key = expand_galois_key(encrypt_alone(keys, _mm_setzero_si128()));
  return true;
}

void seal_gcm(NativeCall& call, const AesKeys& keys, const GaloisKey& hash_key, Bytes result,
              Bytes nonce, Bytes plaintext, Bytes additional) {
  for (const Bytes& input : {nonce, plaintext, additional}) call.reads(input.data, input.size());
  call.writes(result.data, result.size());
  const GcmMessage message(keys, hash_key, nonce);
  message.crypt(result.data, plaintext);
  const __m128i tag = message.tag(additional, {result.data, plaintext.length});
  std::memcpy(result.data + plaintext.length, &tag,
              std::min(sizeof tag, result.size() - plaintext.size()));
}

// Nothing is decrypted unless the tag is right.
bool open_gcm(NativeCall& call, const AesKeys& keys, const GaloisKey& hash_key, Bytes result,
              Bytes nonce, Bytes sealed, Bytes additional, int64_t tag_size) {
  for (const Bytes& input : {nonce, sealed, additional}) call.reads(input.data, input.size());
  const Bytes ciphertext = {sealed.data, sealed.length - tag_size};
  const GcmMessage message(keys, hash_key, nonce);
  const __m128i tag = message.tag(additional, ciphertext);
  if (memeql_sec(&tag, ciphertext.end(), static_cast<size_t>(tag_size)) == 0) return false;
  call.writes(result.data, ciphertext.size());
  message.crypt(result.data, ciphertext);
  return true;
}

}  // namespace

void bind_aes(vm::NativePackage& package) {
  package.bind<&expand_key>("newBlock");
  package.bind("encryptBlock",
               [](NativeCall& call, const AesKeys& keys, Bytes result, Bytes input) {
                 call.reads(input.data, AES_BLOCK_SIZE);
                 call.writes(result.data, AES_BLOCK_SIZE);
                 keys.cipher().encrypt(&keys.encrypting, AES_BLOCK_SIZE, result.data, input.data);
               });
  package.bind("decryptBlock",
               [](NativeCall& call, const AesKeys& keys, Bytes result, Bytes input) {
                 call.reads(input.data, AES_BLOCK_SIZE);
                 call.writes(result.data, AES_BLOCK_SIZE);
                 keys.cipher().decrypt(&keys.decrypting, AES_BLOCK_SIZE, result.data, input.data);
               });
  package.bind_bulk<&apply_ctr>("ctrBlocks");
}

void bind_gcm(vm::NativePackage& package) {
  package.bind<&prepare_gcm>("prepareNative");
  package.bind_bulk<&seal_gcm>("sealNative");
  package.bind_bulk<&open_gcm>("openNative");
}

}  // namespace minigo::stdlib
