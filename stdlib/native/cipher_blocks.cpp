// The inner loops of the stream ciphers, from Nettle. Go's code around them has checked every
// length.
#include <nettle/chacha.h>
#include <nettle/memxor.h>

#include <cstdint>

#include "vm/native/native.h"

namespace minigo::stdlib {
namespace {

using vm::Bytes;

// The start of a chacha20.Cipher.
struct ChaChaState {
  uint8_t key[CHACHA_KEY_SIZE];
  uint32_t counter;
  uint8_t nonce[CHACHA_NONCE96_SIZE];
};

void apply_chacha(vm::NativeCall& call, ChaChaState& state, Bytes result, Bytes input) {
  call.reads(input.data, input.size());
  call.writes(result.data, input.size());
  chacha_ctx context;
  chacha_set_key(&context, state.key);
  chacha_set_nonce96(&context, state.nonce);
  chacha_set_counter32(&context, reinterpret_cast<const uint8_t*>(&state.counter));
  chacha_crypt32(&context, input.size(), result.data, input.data);
  state.counter += static_cast<uint32_t>(input.size() / CHACHA_BLOCK_SIZE);
}

}  // namespace

void bind_chacha20(vm::NativePackage& package) {
  package.bind_bulk<&apply_chacha>("Cipher.xorKeyStreamBlocks");
}

void bind_xor(vm::NativePackage& package) {
  package.bind("xorBytes",
               [](vm::NativeCall& call, void* result, const void* x, const void* y, size_t size) {
                 for (const void* input : {x, y}) call.reads(input, size);
                 call.writes(result, size);
                 runtime::bulk_work(call.g(), size, [=] { memxor3(result, x, y, size); });
               });
}

}  // namespace minigo::stdlib
