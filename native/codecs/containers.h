#pragma once

#include <span>

#include "core/base/buffer.h"
#include "core/base/thread_pool.h"

namespace stillmap::cli {

/// A file's content as the core takes it: plain LAS for LAZ, and packed columns for Feather.
Bytes unpack(Bytes file, ThreadPool& pool);

Bytes unpack_laz(std::span<const std::uint8_t> file, ThreadPool& pool);
Bytes unpack_feather(std::span<const std::uint8_t> file);

}  // namespace stillmap::cli
