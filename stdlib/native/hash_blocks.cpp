// The compression functions of the hashes that Go has in assembly, from Nettle. Each of Go's digest
// types begins with its state, and passes only whole blocks.
#include <nettle/md5.h>
#include <nettle/sha1.h>
#include <nettle/sha2.h>
#include <nettle/sha3.h>

#include <cstring>

#include "vm/native/native.h"

namespace minigo::stdlib {
namespace {

// With nothing buffered, Nettle's update function does no more than compress.
template <typename Context, void (*kUpdate)(Context*, size_t, const uint8_t*)>
void compress(vm::NativeCall& call, void* state, vm::Bytes blocks) {
  call.reads(blocks.data, blocks.size());
  Context context = {};
  std::memcpy(context.state, state, sizeof context.state);
  kUpdate(&context, blocks.size() - blocks.size() % sizeof context.block, blocks.data);
  std::memcpy(state, context.state, sizeof context.state);
}

}  // namespace

void bind_md5(vm::NativePackage& package) {
  package.bind_bulk<&compress<md5_ctx, md5_update>>("block");
}

void bind_sha1(vm::NativePackage& package) {
  package.bind_bulk<&compress<sha1_ctx, sha1_update>>("block");
}

void bind_sha256(vm::NativePackage& package) {
  package.bind_bulk<&compress<sha256_ctx, sha256_update>>("block");
}

void bind_sha512(vm::NativePackage& package) {
  package.bind_bulk<&compress<sha512_ctx, sha512_update>>("block");
}

void bind_sha3(vm::NativePackage& package) { package.bind<&sha3_permute>("keccakF1600"); }

}  // namespace minigo::stdlib
